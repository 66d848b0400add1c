title: Whoever is paralyzed cannot resist a trip or a grapple
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10}}
  - {id: bo, sheet: {health: 10}}
steps:
  - {action: set_condition, target: bo, condition: paralyzed}
  - {actor: ana, action: trip, target: bo, rolls: {ana.contest: 1, bo.contest: 4},
     expect: {combatants: {bo: {is: [prone]}}}}
  - {action: end_round}
  - {actor: ana, action: grapple, target: bo, rolls: {ana.contest: 1, bo.contest: 4},
     expect: {combatants: {bo: {is: [grappled]}}}}
---
title: Whoever is helpless cannot resist a trip or a grapple
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10}}
  - {id: bo, sheet: {health: 10}}
steps:
  - {action: set_condition, target: bo, condition: helpless}
  - {actor: ana, action: trip, target: bo, rolls: {ana.contest: 1, bo.contest: 4},
     expect: {combatants: {bo: {is: [prone]}}}}
  - {action: end_round}
  - {actor: ana, action: grapple, target: bo, rolls: {ana.contest: 1, bo.contest: 4},
     expect: {combatants: {bo: {is: [grappled]}}}}
---
title: Whoever is dead cannot resist a trip or a grapple
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10}}
  - {id: bo, sheet: {health: 10}}
steps:
  - {action: set_condition, target: bo, condition: dead}
  - {actor: ana, action: trip, target: bo, rolls: {ana.contest: 1, bo.contest: 4},
     expect: {combatants: {bo: {is: [prone]}}}}
  - {action: end_round}
  - {actor: ana, action: grapple, target: bo, rolls: {ana.contest: 1, bo.contest: 4},
     expect: {combatants: {bo: {is: [grappled]}}}}
---
title: The stunned still resist
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10}}
  - {id: bo, sheet: {health: 10}}
steps:
  - {action: set_condition, target: bo, condition: stunned}
  - {actor: ana, action: trip, target: bo, rolls: {ana.contest: 1, bo.contest: 4},
     expect: {combatants: {bo: {not: [prone]}}}}
---
title: A timed unconsciousness ends at 0 health, and not below
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10}}
  - {id: bo, sheet: {health: 10}}
steps:
  - {action: set_condition, target: ana, condition: unconscious, rounds: 1}
  - {action: set_condition, target: bo, condition: unconscious, rounds: 1}
  - {action: damage, target: ana, amount: 10}
  - {action: damage, target: bo, amount: 11}
  - {action: end_round,
     expect: {combatants: {ana: {not: [unconscious]}, bo: {is: [unconscious]}}}}
