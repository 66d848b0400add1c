title: "Success: it is free, and adds its own bonus"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 30,
      actions: {multiple_dodge: 1, automatic_dodge: 1}, bonuses: {automatic_dodge: 2}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [automatic_dodge]},
     rolls: {ana.attack: 12, bo.defense: 11},
     expect: {combatants: {bo: {hp: 30, actions_left: 6}}}}
---
title: "Failure: the bonus to dodge does not count, and a deflection may follow"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 30,
      actions: {multiple_dodge: 1, automatic_dodge: 1, roll_with_impact: 1}, bonuses: {dodge: 5}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [automatic_dodge, roll_with_impact]},
     rolls: {ana.attack: 12, bo.defense: 12, bo.deflection: 13, ana.damage: 4},
     expect: {combatants: {bo: {hp: 28}}}}
---
title: "Restriction: what prevents a dodge prevents it"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {hold: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 30,
      actions: {multiple_dodge: 1, automatic_dodge: 1}}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: cy, action: strike, target: bo, situation: [unaware],
     never_offered: {bo: [automatic_dodge]}, rolls: {cy.attack: 12}}
  - {actor: ana, action: hold, target: bo, part: arm, rolls: {ana.attack: 12}}
  - {actor: cy, action: strike, target: bo, never_offered: {bo: [automatic_dodge]},
     rolls: {cy.attack: 12}}
