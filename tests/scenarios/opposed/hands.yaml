title: A grapple takes the off hand, which drops what it has and picks nothing up
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, weapons: [{id: staff, damage: 1d6}, {id: knife, damage: 1d4}]}}
  - {id: bo, sheet: {health: 10}}
steps:
  - {actor: ana, action: grapple, target: bo, rolls: {ana.contest: 4, bo.contest: 1},
     expect: {combatants: {ana: {holding: [staff]}}}}
  - {action: end_round}
  - {actor: ana, action: pick_up, item: knife, refused: not_allowed}
  - {actor: ana, action: release, target: bo}
  - {actor: ana, action: pick_up, item: knife,
     expect: {combatants: {ana: {holding: [staff, knife]}}}}
---
title: With a third arm, a grapple drops nothing
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, arms: 3, weapons: [{id: staff, damage: 1d6}, {id: knife, damage: 1d4}]}}
  - {id: bo, sheet: {health: 10}}
steps:
  - {actor: ana, action: grapple, target: bo, rolls: {ana.contest: 4, bo.contest: 1},
     expect: {combatants: {ana: {holding: [staff, knife]}}}}
---
title: Two hands grapple two, and no third
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10}}
  - {id: bo, sheet: {health: 10}}
  - {id: cy, sheet: {health: 10}}
  - {id: di, sheet: {health: 10}}
steps:
  - {actor: ana, action: grapple, target: bo, rolls: {ana.contest: 4, bo.contest: 1}}
  - {action: end_round}
  - {actor: ana, action: grapple, target: cy, rolls: {ana.contest: 4, cy.contest: 1},
     expect: {holds: [{held: bo}, {held: cy}]}}
  - {action: end_round}
  - {actor: ana, action: grapple, target: di, refused: not_allowed}
---
title: With attack_skills wielded, an attack uses Brawn or the skill of a weapon in hand
ruleset: opposed
options: {turns: free, attack_skills: wielded}
combatants:
  - {id: ana, sheet: {health: 10, skills: {cooking: 5, polearm: 4}, weapons: [{id: staff, damage: 1d6, skill: polearm}]}}
  - {id: bo, sheet: {health: 10}}
steps:
  - {actor: ana, action: strike, target: bo, skill: cooking, refused: not_allowed}
  - {actor: ana, action: trip, target: bo, skill: cooking, refused: not_allowed}
  - {actor: ana, action: grapple, target: bo, skill: cooking, refused: not_allowed}
  - {actor: ana, action: strike, target: bo, weapon: staff, rolls: {ana.contest: 12, bo.contest: 4, ana.damage: 6},
     expect: {combatants: {bo: {hp: 4}}}}
  - {action: end_round}
  - {actor: ana, action: drop, item: staff}
  - {actor: ana, action: trip, target: bo, skill: polearm, refused: not_allowed}
  - {actor: ana, action: trip, target: bo, skill: brawn, rolls: {ana.contest: 4, bo.contest: 1},
     expect: {combatants: {bo: {is: [prone]}}}}
