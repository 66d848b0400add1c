title: "Success: it adds the bonuses to parry and its own, and is free"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {automatic_parry: 1}, bonuses: {parry: 1, automatic_parry: 2}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [automatic_parry]},
     rolls: {ana.attack: 12, bo.defense: 10},
     expect: {combatants: {bo: {hp: 30, actions_left: 6}}}}
---
title: "Success: it covers a friend in the same square"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, team: blue, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, team: blue, sheet: {level: 6, attacks: 6, hp: 30, actions: {automatic_parry: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {cy: [automatic_parry]},
     rolls: {ana.attack: 12, cy.defense: 13},
     expect: {combatants: {bo: {hp: 30}, cy: {actions_left: 6}}}}
---
title: "Failure: a tie is a hit"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {automatic_parry: 1}, bonuses: {parry: 1, automatic_parry: 2}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [automatic_parry]},
     rolls: {ana.attack: 12, bo.defense: 9, ana.damage: 3},
     expect: {combatants: {bo: {hp: 27}}}}
---
title: "Restriction: what prevents a parry prevents it"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {tackle: 1}, weapons: [{id: sword, damage: 1d8, kind: edged}, {id: bow, damage: 1d6, kind: arrow}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {automatic_parry: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, situation: [behind],
     never_offered: {bo: [automatic_parry]}, rolls: {ana.attack: 12, ana.damage: 1}}
  - {actor: ana, action: strike, target: bo, weapon: sword, never_offered: {bo: [automatic_parry]},
     rolls: {ana.attack: 12, ana.damage: 1}}
  - {actor: ana, action: strike, target: bo, weapon: bow, never_offered: {bo: [automatic_parry]},
     rolls: {ana.attack: 12, ana.damage: 1}}
  - {actor: ana, action: tackle, target: bo, never_offered: {bo: [automatic_parry]},
     rolls: {ana.attack: 12, ana.damage: 1}}
