title: An unconscious target does not dodge a blow
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 1d8, reflex: 1d8, staff: 1d12}, weapons: [{id: staff, damage: 1d6}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d8, reflex: 1d8, staff: 1d12}}}
steps:
  - {action: damage, target: bo, amount: 11}
  - {actor: ana, action: strike, target: bo, skill: staff, rolls: {ana.contest: 3, bo.contest: 8, ana.damage: 2}, expect: {combatants: {bo: {hp: -3}}}}
---
title: A runner can be caught and tripped in one turn
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10}}
  - {id: bo, position: [7, 0], sheet: {health: 10}}
steps:
  - {actor: ana, action: trip, target: bo, to: [6, 0], rolls: {ana.contest: 4, bo.contest: 1}, expect: {combatants: {bo: {is: [prone]}}}}
