title: "Success: one free roll, with the bonuses to parry and its own, meets every later attack"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {circular_parry: 1}, bonuses: {parry: 1, circular_parry: 2}}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [circular_parry]},
     rolls: {ana.attack: 12, bo.defense: 12},
     expect: {combatants: {bo: {hp: 30}}}}
  - {actor: cy, action: strike, target: bo, situation: [behind], answers: {bo: [circular_parry]},
     rolls: {cy.attack: 14, bo.defense: 1},
     expect: {combatants: {bo: {hp: 30, actions_left: 6}}}}
---
title: "Success: it covers a friend in the same square"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, team: blue, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, team: blue, sheet: {level: 6, attacks: 6, hp: 30, actions: {circular_parry: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {cy: [circular_parry]},
     rolls: {ana.attack: 12, cy.defense: 13},
     expect: {combatants: {bo: {hp: 30}}}}
---
title: "Failure: the roll that stands does not stop an attack that equals it"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {circular_parry: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [circular_parry]},
     rolls: {ana.attack: 12, bo.defense: 15},
     expect: {combatants: {bo: {hp: 30}}}}
  - {actor: ana, action: strike, target: bo, answers: {bo: [circular_parry]},
     rolls: {ana.attack: 15, bo.defense: 20, ana.damage: 2},
     expect: {combatants: {bo: {hp: 28}}}}
---
title: "Restriction: another defence ends it"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {circular_parry: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [circular_parry]},
     rolls: {ana.attack: 12, bo.defense: 19}}
  - {actor: ana, action: strike, target: bo, answers: {bo: [dodge]},
     rolls: {ana.attack: 12, bo.defense: 19}}
  - {actor: ana, action: strike, target: bo, answers: {bo: [circular_parry]},
     rolls: {ana.attack: 12, bo.defense: 3, ana.damage: 2},
     expect: {combatants: {bo: {hp: 28}}}}
---
title: "Restriction: apart from attacks from behind, what prevents a parry prevents it"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {tackle: 1}, weapons: [{id: sword, damage: 1d8, kind: edged}, {id: bow, damage: 1d6, kind: arrow}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {circular_parry: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [circular_parry]},
     rolls: {ana.attack: 12, bo.defense: 19}}
  - {actor: ana, action: strike, target: bo, weapon: sword, never_offered: {bo: [circular_parry]},
     rolls: {ana.attack: 12, ana.damage: 1}}
  - {actor: ana, action: strike, target: bo, weapon: bow, never_offered: {bo: [circular_parry]},
     rolls: {ana.attack: 12, ana.damage: 1}}
  - {actor: ana, action: tackle, target: bo, never_offered: {bo: [circular_parry]},
     rolls: {ana.attack: 12, ana.damage: 1}}
