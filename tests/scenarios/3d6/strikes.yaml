title: An arrow is blocked, and the next goes through mail for double injury
ruleset: 3d6
options: {turns: free}
combatants:
  - {id: ana, sheet: {st: 11, dx: 13, ht: 11, attacks: 2,
      weapons: [{id: bow, damage: 1d+1, type: impaling, skill: 15, range: 150, material: wood}]}}
  - {id: bo, position: [10, 0], sheet: {st: 13, dx: 11, ht: 12, block: 9, db: 2,
      armor: [{dr: 2, kind: flexible, parts: [torso]}]}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: bow, answers: {bo: [block]},
     never_offered: {bo: [parry, retreat_dodge]}, rolls: {ana.attack: 11, bo.defense: 11},
     expect: {combatants: {bo: {hp: 13}}}}
  - {actor: ana, action: strike, target: bo, weapon: bow, answers: {bo: [block]},
     rolls: {ana.attack: 11, bo.defense: 12, ana.damage: 4},
     expect: {combatants: {bo: {hp: 7}}}}
---
title: A torch sets clothes alight, and shock and flames both hinder putting them out
ruleset: 3d6
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 10, weapons: [{id: torch, damage: 1d, type: burning}]}}
  - {id: bo, sheet: {st: 12, dx: 14, ht: 10}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: torch,
     rolls: {ana.attack: 10, ana.damage: 4, bo.damage: 2},
     expect: {turn: bo, combatants: {bo: {hp: 7, is: [burning]}}}}
  - {actor: bo, action: extinguish, rolls: {bo.check: 9},
     expect: {combatants: {bo: {is: [burning]}}}}
  - {actor: ana, action: pass, rolls: {bo.damage: 2}}
  - {actor: bo, action: extinguish, rolls: {bo.check: 11},
     expect: {combatants: {bo: {hp: 6, not: [burning]}}}}
