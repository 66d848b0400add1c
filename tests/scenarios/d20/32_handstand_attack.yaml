title: "Success: it uses its own bonus, and is defended at -2"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {handstand_attack: 1}, advanced_attacks: [axe_kick], bonuses: {handstand_attack: 2}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: handstand_attack, target: bo, attack: axe_kick, answers: {bo: [dodge]},
     rolls: {ana.attack: 3, bo.defense: 7, ana.damage: 9},
     expect: {combatants: {bo: {hp: 21}, ana: {actions_left: 5}}}}
---
title: "Failure: it misses under 5, and a defence that beats it by 3 stops it"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {handstand_attack: 1}, advanced_attacks: [snap_kick], bonuses: {strike: 5}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: handstand_attack, target: bo, rolls: {ana.attack: 4},
     expect: {combatants: {bo: {hp: 30}}}}
  - {actor: ana, action: handstand_attack, target: bo, answers: {bo: [dodge]},
     rolls: {ana.attack: 5, bo.defense: 8},
     expect: {combatants: {bo: {hp: 30}}}}
---
title: "Restriction: only its two kicks, within melee range, and not in a grapple"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {handstand_attack: 1}, advanced_attacks: [snap_kick, wheel_kick]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, position: [2, 0], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: handstand_attack, target: bo, attack: wheel_kick, refused: not_allowed}
  - {actor: ana, action: handstand_attack, target: cy, refused: not_allowed}
  - {actor: bo, action: grab, target: ana, rolls: {bo.attack: 12}}
  - {actor: ana, action: handstand_attack, target: bo, refused: not_allowed}
