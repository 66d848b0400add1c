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
---
title: A status adds to an attack or to a defence, and to neither side of an escape
ruleset: opposed
options: {turns: free}
content: {statuses: {blessed: {modifiers: {attack: 2}}, warded: {modifiers: {defense: 1}}}}
combatants:
  - {id: ana, sheet: {health: 10}, carry: {conditions: [blessed, warded]}}
  - {id: bo, sheet: {health: 10}, carry: {conditions: [warded]}}
steps:
  - {actor: ana, action: grapple, target: bo, rolls: {ana.contest: 1, bo.contest: 2}, expect: {holds: []}}
  - {action: end_round}
  - {actor: ana, action: grapple, target: bo, rolls: {ana.contest: 2, bo.contest: 2}, expect: {holds: [{held: bo}]}}
  - {actor: bo, action: break_free, target: ana, rolls: {ana.contest: 2, bo.contest: 3}, expect: {holds: []}}
---
title: A correction lifts death only together with the lethal damage that caused it
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10}}
steps:
  - {action: damage, target: ana, amount: 20}
  - {action: correct, author: desk, reason: A mistake, target: ana, clear: [dead], refused: not_allowed}
  - {action: correct, author: desk, reason: A mistake, target: ana, clear: [dead], pools: {hp: -9},
     expect: {combatants: {ana: {not: [dead], is: [unconscious]}}}}
