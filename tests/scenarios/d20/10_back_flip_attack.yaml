title: "Success: it reaches long melee range, with the bonus to back flip"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, facing: [1, 0], sheet: {level: 6, attacks: 6, hp: 30,
      actions: {back_flip: 1, back_flip_attack: 1}, advanced_attacks: [axe_kick], bonuses: {back_flip: 2}}}
  - {id: bo, position: [-2, 0], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: back_flip_attack, target: bo, attack: axe_kick,
     rolls: {ana.attack: 3, ana.damage: 9},
     expect: {combatants: {bo: {hp: 21}, ana: {actions_left: 5}}}}
---
title: "Failure: the bonus to strike does not count, and it can be dodged"
ruleset: d20
options: {strict_back_flip: false, turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {back_flip: 1, back_flip_attack: 1}, advanced_attacks: [backhand], bonuses: {strike: 5}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: back_flip_attack, target: bo, rolls: {ana.attack: 4},
     expect: {combatants: {bo: {hp: 30}}}}
  - {actor: ana, action: back_flip_attack, target: bo, answers: {bo: [dodge]},
     rolls: {ana.attack: 10, bo.defense: 11},
     expect: {combatants: {bo: {hp: 30}}}}
---
title: "Restriction: only its three attacks, only those that are known, and within two squares"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, facing: [-1, 0], sheet: {level: 6, attacks: 6, hp: 30,
      actions: {back_flip: 1, back_flip_attack: 1}, advanced_attacks: [snap_kick, knife_hand]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, position: [3, 0], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: back_flip_attack, target: bo, attack: knife_hand, refused: not_allowed}
  - {actor: ana, action: back_flip_attack, target: bo, attack: axe_kick, refused: not_allowed}
  - {actor: ana, action: back_flip_attack, target: cy, attack: snap_kick, refused: not_allowed}
  - {actor: ana, action: back_flip_attack, target: bo, attack: snap_kick,
     rolls: {ana.attack: 5, ana.damage: 6},
     expect: {combatants: {bo: {hp: 24}}}}
---
title: "Failure: here `behind` is where the target stands, so the target can parry"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
     actions: {back_flip: 1, back_flip_attack: 1}, advanced_attacks: [snap_kick]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: back_flip_attack, target: bo, situation: [behind],
     answers: {bo: [parry]},
     rolls: {ana.attack: 12, bo.defense: 13},
     expect: {combatants: {bo: {hp: 30}}}}
---
title: "Restriction: with strict_back_flip, the target must be known to be behind"
ruleset: d20
options: {turns: free, strict_back_flip: true}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
     actions: {back_flip: 1, back_flip_attack: 1}, advanced_attacks: [snap_kick]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: back_flip_attack, target: bo, refused: not_allowed}
  - {actor: ana, action: back_flip_attack, target: bo, situation: [behind],
     rolls: {ana.attack: 12, ana.damage: 1},
     expect: {combatants: {bo: {hp: 29}}}}
  - {actor: bo, action: strike, target: ana, situation: [behind], rolls: {bo.attack: 2}}
  - {actor: ana, action: back_flip_attack, target: cy, refused: not_allowed}
  - {actor: ana, action: back_flip_attack, target: bo,
     rolls: {ana.attack: 12, ana.damage: 1},
     expect: {combatants: {bo: {hp: 28}}}}
  - {actor: ana, action: back_flip_attack, target: bo, refused: not_allowed}
  - {actor: bo, action: strike, target: ana, situation: [behind], rolls: {bo.attack: 2}}
  - {actor: bo, action: strike, target: ana, rolls: {bo.attack: 2}}
  - {actor: ana, action: back_flip_attack, target: bo, refused: not_allowed}
