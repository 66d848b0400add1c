title: "With ties to the defender, an equal total defends and deflects"
ruleset: d20
options: {turns: free, ties: defender}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {roll_with_impact: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [dodge]},
     rolls: {ana.attack: 12, bo.defense: 12},
     expect: {combatants: {bo: {hp: 30}}}}
  - {actor: ana, action: strike, target: bo, answers: {bo: [dodge, roll_with_impact]},
     rolls: {ana.attack: 12, bo.defense: 11, bo.deflection: 12, ana.damage: 4},
     expect: {combatants: {bo: {hp: 28}}}}
---
title: "The save against pain, and the time spent unconscious, can be changed"
ruleset: d20
options: {turns: free, save_vs_pain: 16, unconscious_rounds: 2d6}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {choke: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, pe: 1}}
steps:
  - {actor: ana, action: choke, target: bo, rolls: {ana.attack: 12}}
  - {actor: ana, action: maintain, target: bo,
     rolls: {ana.damage: 1, bo.pain: 15, ana.duration: 12},
     expect: {combatants: {bo: {is: [unconscious], marks: {unconscious_rounds: 12}}}}}
---
title: "The lift, the kata's step and an attack's dice can be changed"
ruleset: d20
options: {turns: free, lift_per_ps: 14, kata_levels: 2, attack_damage: {punch: 1d8}}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {throw: 1}, katas: [sword], weapons: [{id: sword, damage: 1d8, kind: edged}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: throw, target: bo, refused: not_allowed}
  - {actor: ana, action: strike, target: bo, weapon: sword, rolls: {ana.attack: 2, ana.damage: 1},
     expect: {combatants: {bo: {hp: 29}}}}
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 5, ana.damage: 8},
     expect: {combatants: {bo: {hp: 21}}}}
---
title: "Borrowing can be forbidden"
ruleset: d20
options: {turns: free, borrow_limit: 0}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 1, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [dodge]},
     rolls: {ana.attack: 12, bo.defense: 13}}
  - {actor: ana, action: strike, target: bo, never_offered: {bo: [dodge]}, rolls: {ana.attack: 12}}
---
title: "An explosion's number can be changed, and a fall keeps its 14"
ruleset: d20
options: {turns: free, explosion_needs: 10}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {roll_with_impact: 1}}}
steps:
  - {action: damage, target: bo, amount: 10, type: explosion, answers: {bo: [roll_with_impact]},
     rolls: {bo.deflection: 10},
     expect: {combatants: {bo: {hp: 25}}}}
  - {action: damage, target: bo, amount: 10, type: fall, answers: {bo: [roll_with_impact]},
     rolls: {bo.deflection: 10},
     expect: {combatants: {bo: {hp: 15}}}}
