title: The move before an attack goes six squares and not seven, and is made even if the attack fails
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10}}
  - {id: bo, position: [7, 0], sheet: {health: 10}}
steps:
  - {actor: ana, action: strike, target: bo, to: [7, 0], refused: not_allowed}
  - {actor: ana, action: strike, target: bo, to: [5, 0], refused: not_allowed}
  - {actor: ana, action: strike, target: bo, to: [6, 0], rolls: {ana.contest: 1, bo.contest: 4},
     expect: {combatants: {ana: {position: [6, 0], actions_left: 0}, bo: {hp: 10}}}}
---
title: The prone crawl one square before an attack, and those in a grapple do not move
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10}}
  - {id: bo, position: [2, 0], sheet: {health: 10}}
steps:
  - {action: set_condition, target: ana, condition: prone}
  - {actor: ana, action: grapple, target: bo, to: [2, 1], refused: not_allowed}
  - {actor: ana, action: grapple, target: bo, to: [1, 0], rolls: {ana.contest: 4, bo.contest: 1},
     expect: {combatants: {ana: {position: [2, 0]}}}}
  - {actor: bo, action: trip, target: ana, to: [3, 0], refused: not_allowed}
---
title: Version 1 has no move before an attack
ruleset: opposed
ruleset_version: 1
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10}}
  - {id: bo, sheet: {health: 10}}
steps:
  - {actor: ana, action: trip, target: bo, to: [1, 1], refused: invalid}
