title: "Success: everyone can punch, elbow, knee and kick"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, position: [0, 0], sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 5, ana.damage: 4},
     expect: {combatants: {bo: {hp: 26}}}}
  - {actor: ana, action: strike, target: bo, attack: punch, rolls: {ana.attack: 5, ana.damage: 5},
     refused: invalid}
  - {actor: ana, action: strike, target: bo, attack: elbow, rolls: {ana.attack: 5, ana.damage: 6},
     expect: {combatants: {bo: {hp: 20}}}}
  - {actor: ana, action: strike, target: bo, attack: knee, rolls: {ana.attack: 5, ana.damage: 6},
     expect: {combatants: {bo: {hp: 14}}}}
  - {actor: ana, action: strike, target: cy, attack: kick, rolls: {ana.attack: 5, ana.damage: 6},
     expect: {combatants: {cy: {hp: 24}}}}
---
title: "Failure: a basic attack misses under 5"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, attack: kick, rolls: {ana.attack: 4},
     expect: {combatants: {bo: {hp: 30}}}}
---
title: "Restriction: elbows and knees need grappling range, and a kick needs melee range"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, position: [0, 0], sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: di, position: [2, 0], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, attack: kick, refused: not_allowed}
  - {actor: ana, action: strike, target: cy, attack: elbow, refused: not_allowed}
  - {actor: ana, action: strike, target: cy, attack: knee, refused: not_allowed}
  - {actor: ana, action: strike, target: di, attack: punch, refused: not_allowed}
