title: "Success: a hit from behind on an unsuspecting target is critical"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {critical_strike: 1, critical_strike_behind: 1}, damage_bonus: 1}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, situation: [behind, unaware],
     never_offered: {bo: [dodge, parry]}, rolls: {ana.attack: 5, ana.damage: 8},
     expect: {combatants: {bo: {hp: 20}}}}
---
title: "Failure: it still has to hit"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {critical_strike: 1, critical_strike_behind: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, situation: [behind, unaware], rolls: {ana.attack: 4},
     expect: {combatants: {bo: {hp: 30}}}}
---
title: "Restriction: it takes both parts of the situation, and the entry"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {critical_strike: 1, critical_strike_behind: 1}, damage_bonus: 1}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {critical_strike: 1}, damage_bonus: 1}}
steps:
  - {actor: ana, action: strike, target: bo, situation: [behind],
     rolls: {ana.attack: 12, ana.damage: 1},
     expect: {combatants: {bo: {hp: 28}}}}
  - {actor: ana, action: strike, target: bo, situation: [unaware],
     rolls: {ana.attack: 12, ana.damage: 1},
     expect: {combatants: {bo: {hp: 26}}}}
  - {actor: bo, action: strike, target: ana, situation: [behind, unaware],
     rolls: {bo.attack: 12, bo.damage: 1},
     expect: {combatants: {ana: {hp: 28}}}}
