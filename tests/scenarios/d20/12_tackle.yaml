title: "Success: 1d4 and half the damage bonus, and the target is knocked down"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {tackle: 1}, bonuses: {tackle: 2}, damage_bonus: 5}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: tackle, target: bo, rolls: {ana.attack: 3, ana.damage: 4},
     expect: {combatants: {bo: {hp: 24, is: [prone]}, ana: {actions_left: 5, not: [prone]}}}}
---
title: "Failure: it misses under 5 without the bonus to strike, and it can be dodged"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {tackle: 1}, bonuses: {strike: 5}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: tackle, target: bo, rolls: {ana.attack: 4},
     expect: {combatants: {bo: {hp: 30, not: [prone]}}}}
  - {actor: ana, action: tackle, target: bo, answers: {bo: [dodge]},
     rolls: {ana.attack: 10, bo.defense: 11},
     expect: {combatants: {bo: {hp: 30, not: [prone]}}}}
---
title: "Restriction: nobody can parry it"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {tackle: 1}}}
  - {id: bo, team: blue, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {circular_parry: 1, parry_hand_attack: 1}, advanced_attacks: [backhand], weapons: [{id: sword, damage: 1d8, kind: edged}]}}
  - {id: cy, team: blue, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: tackle, target: bo,
     never_offered: {bo: [parry, circular_parry, parry_hand_attack], cy: [parry]},
     rolls: {ana.attack: 12}}
