title: A trip rolls the named skill against Reflex, and fells only if it is higher
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {actor: ana, action: trip, target: bo, skill: staff, rolls: {ana.contest: 11, bo.contest: 8}, refused: invalid}
  - {actor: ana, action: trip, target: bo, skill: staff, rolls: {ana.contest: 10, bo.contest: 9}, refused: invalid}
  - {actor: ana, action: trip, target: bo, skill: staff, rolls: {ana.contest: 7, bo.contest: 8},
     expect: {combatants: {ana: {conditions: [], actions_left: 0}, bo: {conditions: []}}}}
  - {action: end_round}
  - {actor: ana, action: trip, target: bo, skill: staff, rolls: {ana.contest: 8, bo.contest: 8},
     expect: {combatants: {bo: {conditions: []}}}}
  - {action: end_round}
  - {actor: ana, action: trip, target: bo, skill: staff, rolls: {ana.contest: 9, bo.contest: 8},
     expect: {combatants: {bo: {conditions: [prone], hp: 10, holding: [knife]}}}}
---
title: A trip that names no skill rolls Brawn
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {actor: ana, action: trip, target: bo, rolls: {ana.contest: 13, bo.contest: 8}, refused: invalid}
  - {actor: ana, action: trip, target: bo, rolls: {ana.contest: 12, bo.contest: 8},
     expect: {combatants: {bo: {is: [prone]}}}}
---
title: The kneeling can be tripped, and the prone stay so
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {action: set_condition, target: bo, condition: prone}
  - {actor: ana, action: trip, target: bo, rolls: {ana.contest: 2, bo.contest: 1},
     expect: {combatants: {bo: {conditions: [prone]}}}}
  - {action: end_round}
  - {action: set_condition, target: bo, condition: kneeling}
  - {actor: ana, action: trip, target: bo, rolls: {ana.contest: 2, bo.contest: 1},
     expect: {combatants: {bo: {conditions: [prone]}}}}
---
title: Standing up costs an action
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {actor: bo, action: stand, refused: not_allowed}
  - {action: set_condition, target: bo, condition: prone}
  - {actor: bo, action: stand,
     expect: {combatants: {bo: {conditions: [], actions_left: 0}}}}
