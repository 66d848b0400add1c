title: "Success: three selections triple the damage on a natural 18"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 9, attacks: 6, hp: 30,
      actions: {throw: 1, critical_throw: 3}, damage_bonus: 2}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: throw, target: bo, rolls: {ana.attack: 18, ana.damage: 4},
     expect: {combatants: {bo: {hp: 15}}}}
---
title: "Failure: a natural 17 is an ordinary throw"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 9, attacks: 6, hp: 30,
      actions: {throw: 1, critical_throw: 3}, bonuses: {throw: 3}, damage_bonus: 2}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: throw, target: bo, rolls: {ana.attack: 17, ana.damage: 4},
     expect: {combatants: {bo: {hp: 25}}}}
---
title: "Restriction: it is for throws alone, and a critical strike is not for throws"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {throw: 1, critical_throw: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {throw: 1, critical_strike: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 20, ana.damage: 4},
     expect: {combatants: {bo: {hp: 26}}}}
  - {actor: bo, action: throw, target: ana, rolls: {bo.attack: 20, bo.damage: 1},
     expect: {combatants: {ana: {hp: 29}}}}
---
title: "Restriction: level 8 allows it twice"
ruleset: d20
combatants:
  - {id: ana, sheet: {level: 8, attacks: 6, hp: 30, actions: {throw: 1, critical_throw: 3}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
refused: invalid
