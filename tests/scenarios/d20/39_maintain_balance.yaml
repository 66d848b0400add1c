title: "Success: beating the roll keeps one standing, for free, but the damage is taken"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {throw: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {maintain_balance: 1}, bonuses: {maintain_balance: 2}}}
steps:
  - {actor: ana, action: throw, target: bo, answers: {bo: [maintain_balance]},
     rolls: {ana.attack: 12, bo.deflection: 11, ana.damage: 3},
     expect: {combatants: {bo: {hp: 27, position: [2, 0], not: [prone], actions_left: 6}}}}
---
title: "Failure: a tie means a fall, and standing costs an attack"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {tackle: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {maintain_balance: 1}}}
steps:
  - {actor: ana, action: tackle, target: bo, answers: {bo: [maintain_balance]},
     rolls: {ana.attack: 12, bo.deflection: 12},
     expect: {combatants: {bo: {is: [prone]}}}}
  - {actor: bo, action: stand,
     expect: {combatants: {bo: {conditions: [], actions_left: 5}}}}
---
title: "Restriction: it is only for a blow that would knock one down"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {tackle: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {maintain_balance: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, never_offered: {bo: [maintain_balance]},
     rolls: {ana.attack: 12}}
  - {action: set_condition, target: bo, condition: prone}
  - {actor: ana, action: tackle, target: bo, never_offered: {bo: [maintain_balance]},
     rolls: {ana.attack: 12}}
