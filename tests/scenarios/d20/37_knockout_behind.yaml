title: "Success: a hit from behind on an unsuspecting target is a knockout"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {knockout: 1, knockout_behind: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, situation: [behind, unaware],
     rolls: {ana.attack: 5, ana.damage: 2, bo.pain: 13},
     expect: {combatants: {bo: {hp: 28, is: [unconscious]}, ana: {actions_left: 5}}}}
---
title: "Failure: it still has to hit, and a save leaves the target dazed"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {knockout: 1, knockout_behind: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, situation: [behind, unaware],
     rolls: {ana.attack: 4, bo.pain: 1},
     expect: {combatants: {bo: {conditions: []}}}}
  - {actor: ana, action: strike, target: bo, situation: [behind, unaware],
     rolls: {ana.attack: 5, bo.pain: 14},
     expect: {combatants: {bo: {conditions: [stunned]}}}}
---
title: "Restriction: it takes both parts of the situation, and a melee attack"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {knockout: 1, knockout_behind: 1}, weapons: [{id: bow, damage: 1d6, kind: arrow}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, situation: [behind],
     rolls: {ana.attack: 12, bo.pain: 1},
     expect: {combatants: {bo: {conditions: []}}}}
  - {actor: ana, action: strike, target: bo, situation: [unaware],
     rolls: {ana.attack: 12, bo.pain: 1},
     expect: {combatants: {bo: {conditions: []}}}}
  - {actor: ana, action: strike, target: bo, weapon: bow, situation: [behind, unaware],
     rolls: {ana.attack: 12, bo.pain: 1},
     expect: {combatants: {bo: {conditions: []}}}}
