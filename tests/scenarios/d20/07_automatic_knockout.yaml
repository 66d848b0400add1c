title: "Success: three selections knock out on a natural 18, undeclared and without the damage bonus"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {knockout: 3, automatic_knockout: 3}, damage_bonus: 2}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo,
     rolls: {ana.attack: 18, ana.damage: 3, bo.pain: 13, ana.duration: 2},
     expect: {combatants: {bo: {hp: 27, is: [unconscious]}}}}
---
title: "Failure: a natural 17 is an ordinary hit, whatever the bonuses"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {knockout: 3, automatic_knockout: 3}, damage_bonus: 2, bonuses: {strike: 5}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 17, ana.damage: 3, bo.pain: 1},
     expect: {combatants: {bo: {hp: 25, conditions: []}}}}
---
title: "Restriction: a ranged weapon never sets it off"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {knockout: 1, automatic_knockout: 1}, weapons: [{id: bow, damage: 1d6, kind: arrow}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: bow,
     rolls: {ana.attack: 20, ana.damage: 3, bo.pain: 1},
     expect: {combatants: {bo: {hp: 27, conditions: []}}}}
---
title: "Restriction: it cannot be selected more often than knockout"
ruleset: d20
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {knockout: 1, automatic_knockout: 2}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
refused: invalid
