title: "Success: one attack buys one roll, with its own bonus, that meets every later attack"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {multiple_dodge: 1}, bonuses: {multiple_dodge: 2}}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [multiple_dodge]},
     rolls: {ana.attack: 12, bo.defense: 13},
     expect: {combatants: {bo: {hp: 30, actions_left: 5}}}}
  - {actor: cy, action: strike, target: bo, answers: {bo: [multiple_dodge]},
     rolls: {cy.attack: 14, bo.defense: 1},
     expect: {combatants: {bo: {hp: 30, actions_left: 5}}}}
  - {action: end_round}
  - {actor: cy, action: strike, target: bo, answers: {bo: [multiple_dodge]},
     rolls: {cy.attack: 14, bo.defense: 1},
     expect: {combatants: {bo: {hp: 30, actions_left: 6}}}}
---
title: "Failure: the bonus to dodge does not count, and a poor roll stands too"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {multiple_dodge: 1}, bonuses: {dodge: 5}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [multiple_dodge]},
     rolls: {ana.attack: 12, bo.defense: 12, ana.damage: 1},
     expect: {combatants: {bo: {hp: 29}}}}
  - {actor: ana, action: strike, target: bo, answers: {bo: [multiple_dodge]},
     rolls: {ana.attack: 12, bo.defense: 20, ana.damage: 1},
     expect: {combatants: {bo: {hp: 28}}}}
  - {actor: ana, action: strike, target: bo, answers: {bo: [multiple_dodge]},
     rolls: {ana.attack: 11},
     expect: {combatants: {bo: {hp: 28}}}}
---
title: "Restriction: another defence ends it"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {multiple_dodge: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [multiple_dodge]},
     rolls: {ana.attack: 12, bo.defense: 19}}
  - {actor: ana, action: strike, target: bo, answers: {bo: [parry]},
     rolls: {ana.attack: 12, bo.defense: 19}}
  - {actor: ana, action: strike, target: bo, answers: {bo: [multiple_dodge]},
     rolls: {ana.attack: 12, bo.defense: 3, ana.damage: 2},
     expect: {combatants: {bo: {hp: 28, actions_left: 3}}}}
---
title: "Restriction: later penalties apply to it, and what prevents a dodge prevents it"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {multiple_dodge: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [multiple_dodge]},
     rolls: {ana.attack: 12, bo.defense: 16}}
  - {action: set_condition, target: bo, condition: stunned}
  - {actor: ana, action: strike, target: bo, answers: {bo: [multiple_dodge]},
     rolls: {ana.attack: 12, ana.damage: 1},
     expect: {combatants: {bo: {hp: 29}}}}
  - {actor: ana, action: strike, target: bo, situation: [unaware],
     never_offered: {bo: [multiple_dodge]}, rolls: {ana.attack: 12}}
