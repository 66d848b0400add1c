title: "Success: half damage, rounded down, for free, even from a blade"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: sword, damage: 1d8, kind: edged}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {roll_with_impact: 1}, bonuses: {roll_with_impact: 2}}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: sword, answers: {bo: [roll_with_impact]},
     rolls: {ana.attack: 12, bo.deflection: 11, ana.damage: 7},
     expect: {combatants: {bo: {hp: 27, actions_left: 6}}}}
---
title: "Success: 14 halves a fall or an explosion"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {roll_with_impact: 1}, bonuses: {roll_with_impact: 2}}}
steps:
  - {action: damage, target: bo, amount: 10, type: fall, answers: {bo: [roll_with_impact]},
     rolls: {bo.deflection: 12},
     expect: {combatants: {bo: {hp: 25}}}}
  - {action: damage, target: bo, amount: 10, type: explosion, answers: {bo: [roll_with_impact]},
     rolls: {bo.deflection: 12},
     expect: {combatants: {bo: {hp: 20}}}}
---
title: "Failure: a tie, or 13 on a fall, means full damage"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {roll_with_impact: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [roll_with_impact]},
     rolls: {ana.attack: 12, bo.deflection: 12, ana.damage: 4},
     expect: {combatants: {bo: {hp: 26}}}}
  - {action: damage, target: bo, amount: 10, type: fall, answers: {bo: [roll_with_impact]},
     rolls: {bo.deflection: 13},
     expect: {combatants: {bo: {hp: 16}}}}
---
title: "Restriction: not against shots, thrown weapons or fire"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: bow, damage: 1d6, kind: arrow}, {id: pistol, damage: 2d6, kind: bullet}, {id: laser, damage: 2d6, kind: energy}, {id: stone, damage: 1d4, kind: thrown}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {roll_with_impact: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: bow, never_offered: {bo: [roll_with_impact]},
     rolls: {ana.attack: 12, ana.damage: 2}}
  - {actor: ana, action: strike, target: bo, weapon: pistol,
     never_offered: {bo: [roll_with_impact]}, rolls: {ana.attack: 12, ana.damage: 2}}
  - {actor: ana, action: strike, target: bo, weapon: laser,
     never_offered: {bo: [roll_with_impact]}, rolls: {ana.attack: 12, ana.damage: 2}}
  - {actor: ana, action: strike, target: bo, weapon: stone,
     never_offered: {bo: [roll_with_impact]}, rolls: {ana.attack: 12, ana.damage: 2}}
  - {action: damage, target: bo, amount: 2, type: fire, never_offered: {bo: [roll_with_impact]},
     expect: {combatants: {bo: {hp: 20}}}}
