title: "Success: 11 with both bonuses halves the dice and drops the damage bonus, at no further cost"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {pull_punch: 1, critical_strike: 1}, bonuses: {pull_punch: 2, strike: 1}, damage_bonus: 5}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, declare: pull_punch,
     rolls: {ana.attack: 8, ana.damage: 4},
     expect: {combatants: {bo: {hp: 28}, ana: {actions_left: 5}}}}
  - {actor: ana, action: strike, target: bo, declare: pull_punch,
     rolls: {ana.attack: 20, ana.damage: 1},
     expect: {combatants: {bo: {hp: 28}}}}
---
title: "Success: a weapon keeps its own bonus, and a throw can be pulled too"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {pull_punch: 1, throw: 1}, damage_bonus: 5, weapons: [{id: mace, damage: 1d8+2}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: mace, declare: pull_punch,
     rolls: {ana.attack: 11, ana.damage: 6},
     expect: {combatants: {bo: {hp: 25}}}}
  - {actor: ana, action: throw, target: bo, declare: pull_punch,
     rolls: {ana.attack: 11, ana.damage: 6},
     expect: {combatants: {bo: {hp: 22, is: [prone]}}}}
---
title: "Failure: under 11 the blow has its full strength, and the bonus does not help it to hit"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {pull_punch: 1}, bonuses: {pull_punch: 2, strike: 1}, damage_bonus: 5}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, declare: pull_punch,
     rolls: {ana.attack: 7, ana.damage: 4},
     expect: {combatants: {bo: {hp: 21}}}}
  - {actor: ana, action: strike, target: bo, declare: pull_punch, rolls: {ana.attack: 3},
     expect: {combatants: {bo: {hp: 21}}}}
---
title: "Restriction: it is for melee attacks, by one who knows it"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {pull_punch: 1}, weapons: [{id: bow, damage: 1d6, kind: arrow}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: bow, declare: pull_punch,
     refused: not_allowed}
  - {actor: bo, action: strike, target: ana, declare: pull_punch, refused: not_allowed}
