title: "Success: four selections pin on a natural 17, in a body hold with both prone"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 30, actions: {tackle: 1, pin: 4}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: tackle, target: bo, declare: pin, rolls: {ana.attack: 17, ana.damage: 2},
     expect: {combatants: {ana: {is: [prone], position: [1, 0], actions_left: 5}, bo: {hp: 28, is: [prone]}}, holds: [{holder: ana, held: bo, state: held, part: body}]}}
  - {actor: bo, action: strike, target: ana, refused: not_allowed}
  - {actor: bo, action: break_free, target: ana, using: pp,
     rolls: {bo.contest: 11, ana.contest: 10},
     expect: {combatants: {ana: {is: [prone]}}, holds: []}}
---
title: "Failure: a natural 16 is an ordinary tackle, and so is an undeclared 20"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 30,
      actions: {tackle: 1, pin: 4}, bonuses: {tackle: 5}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: tackle, target: bo, declare: pin, rolls: {ana.attack: 16, ana.damage: 2},
     expect: {combatants: {bo: {hp: 28, is: [prone]}, ana: {not: [prone]}}, holds: []}}
  - {actor: ana, action: tackle, target: bo, rolls: {ana.attack: 20},
     expect: {holds: []}}
---
title: "Failure: one who keeps their balance is not pinned"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {tackle: 1, pin: 2}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {maintain_balance: 1}}}
steps:
  - {actor: ana, action: tackle, target: bo, declare: pin, answers: {bo: [maintain_balance]},
     rolls: {ana.attack: 19, bo.deflection: 20},
     expect: {combatants: {bo: {not: [prone]}}, holds: []}}
---
title: "Restriction: it is declared on a tackle, by one who knows it"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {tackle: 1, pin: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {tackle: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, declare: pin, refused: not_allowed}
  - {actor: bo, action: tackle, target: ana, declare: pin, refused: not_allowed}
---
title: "Restriction: level 8 allows it twice"
ruleset: d20
combatants:
  - {id: ana, sheet: {level: 8, attacks: 6, hp: 30, actions: {tackle: 1, pin: 3}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
refused: invalid
