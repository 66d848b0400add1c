title: "Success: a parry, then a tackle, for one attack"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {tackle: 1, parry_power_block: 1}, bonuses: {tackle: 2}, damage_bonus: 4}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [parry_power_block]},
     rolls: {ana.attack: 12, bo.defense: 13, bo.attack: 3, bo.damage: 3},
     expect: {combatants: {ana: {hp: 25, is: [prone]}, bo: {hp: 30, actions_left: 5}}}}
---
title: "Failure: a failed parry means no tackle and no deflection"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {tackle: 1, parry_power_block: 1, roll_with_impact: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [parry_power_block]},
     never_offered: {bo: [roll_with_impact]},
     rolls: {ana.attack: 12, bo.defense: 12, ana.damage: 4, bo.attack: 20},
     expect: {combatants: {ana: {hp: 30}, bo: {hp: 26}}}}
---
title: "Restriction: only a defence that costs no attack can meet the tackle"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 30,
      actions: {multiple_dodge: 1, automatic_dodge: 1, automatic_parry: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {tackle: 1, parry_power_block: 1}}}
steps:
  - {actor: ana, action: strike, target: bo,
     answers: {bo: [parry_power_block], ana: [automatic_dodge]},
     never_offered: {ana: [dodge, multiple_dodge, automatic_parry, simultaneous_attack]},
     rolls: {ana.attack: 12, bo.defense: 13, bo.attack: 10, ana.defense: 11},
     expect: {combatants: {ana: {hp: 30, not: [prone]}}}}
