title: "Success: it takes the chosen hold, with the bonuses to hold and its own, for one attack"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 8, attacks: 6, hp: 30,
      actions: {hold: 1, automatic_hold: 1}, bonuses: {hold: 1, automatic_hold: 2}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [{action: automatic_hold, part: leg}]},
     rolls: {ana.attack: 12, bo.defense: 10},
     expect: {combatants: {bo: {hp: 30, actions_left: 5, position: [0, 0]}, ana: {is: [prone]}}, holds: [{holder: bo, held: ana, state: held, part: leg}]}}
---
title: "Failure: full damage, and no deflection"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 8, attacks: 6, hp: 30,
      actions: {hold: 1, automatic_hold: 1, roll_with_impact: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [automatic_hold]},
     never_offered: {bo: [roll_with_impact]},
     rolls: {ana.attack: 12, bo.defense: 12, ana.damage: 4},
     expect: {combatants: {bo: {hp: 26, actions_left: 5}}, holds: []}}
---
title: "Restriction: there is nothing to grasp in a shot, and it takes both hands"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: bow, damage: 1d6, kind: arrow}], actions: {entangle: 1}}}
  - {id: bo, sheet: {level: 8, attacks: 6, hp: 30, actions: {hold: 1, automatic_hold: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: bow, never_offered: {bo: [automatic_hold]},
     rolls: {ana.attack: 12}}
  - {actor: ana, action: entangle, target: bo, part: arm, rolls: {ana.attack: 12}}
  - {actor: ana, action: strike, target: bo, never_offered: {bo: [automatic_hold]},
     rolls: {ana.attack: 12}}
