title: In 3d6, being unaware ends with an attack on the bearer, even a miss, or with their own action
ruleset: 3d6
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, carry: {conditions: [unaware]}, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {action: end_round, expect: {combatants: {bo: {is: [unaware]}}}}
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 16}, expect: {combatants: {bo: {not: [unaware]}}}}
  - {action: set_condition, target: bo, condition: unaware, expect: {combatants: {bo: {is: [unaware]}}}}
  - {actor: bo, action: move, to: [2, 0], expect: {combatants: {bo: {not: [unaware]}}}}
---
title: In d20, being unaware ends with an attack on the bearer, even a miss, or with their own action
ruleset: d20
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, carry: {conditions: [unaware]}, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {action: end_round, expect: {combatants: {bo: {is: [unaware]}}}}
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 1}, expect: {combatants: {bo: {not: [unaware]}}}}
  - {action: set_condition, target: bo, condition: unaware, expect: {combatants: {bo: {is: [unaware]}}}}
  - {actor: bo, action: move, to: [2, 0], expect: {combatants: {bo: {not: [unaware]}}}}
---
title: In opposed, being unaware ends with an attack on the bearer, even a miss, or with their own action
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 40}}
  - {id: bo, carry: {conditions: [unaware]}, sheet: {health: 40}}
steps:
  - {action: end_round, expect: {combatants: {bo: {is: [unaware]}}}}
  - {actor: ana, action: strike, target: bo, rolls: {ana.contest: 1, bo.contest: 4}, expect: {combatants: {bo: {not: [unaware]}}}}
  - {action: set_condition, target: bo, condition: unaware, expect: {combatants: {bo: {is: [unaware]}}}}
  - {actor: bo, action: move, to: [2, 0], expect: {combatants: {bo: {not: [unaware]}}}}
---
title: In 3d6, the unaware have no defence against the first blow alone
ruleset: 3d6
options: {turns: free}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, carry: {conditions: [unaware]}, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {actor: ana, action: strike, target: bo, never_offered: {bo: [dodge, parry]}, rolls: {ana.attack: 10, ana.damage: 1}}
  - {action: end_round}
  - {actor: ana, action: strike, target: bo, answers: {bo: [dodge]}, rolls: {ana.attack: 10, ana.damage: 1}}
---
title: In d20, the unaware have no defence against the first blow alone
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, carry: {conditions: [unaware]}, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: strike, target: bo, never_offered: {bo: [dodge, parry]}, rolls: {ana.attack: 10, ana.damage: 1}}
  - {action: end_round}
  - {actor: ana, action: strike, target: bo, answers: {bo: [dodge]}, rolls: {ana.attack: 10, ana.damage: 1}}
---
title: Content can make a friend or an enemy unaware, and help does not put a friend on guard
ruleset: opposed
options: {turns: free}
content:
  actions:
    distract: {range: 3, cost: 0, then: [{apply: unaware}]}
    mend: {range: 3, cost: 0, then: [{heal: 1}]}
combatants:
  - {id: ana, team: red, sheet: {health: 40}}
  - {id: bo, sheet: {health: 40}}
  - {id: cy, team: red, sheet: {health: 40}}
steps:
  - {actor: ana, action: distract, target: cy, expect: {combatants: {cy: {is: [unaware]}}}}
  - {actor: ana, action: mend, target: cy, expect: {combatants: {cy: {is: [unaware]}}}}
  - {actor: ana, action: distract, target: bo, expect: {combatants: {bo: {is: [unaware]}}}}
  - {actor: ana, action: mend, target: bo, expect: {combatants: {bo: {not: [unaware]}}}}
---
title: A blow on the unaware from the front is not critical, and nor is one from behind on the wary
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {critical_strike: 1, critical_strike_behind: 1}}}
  - {id: bo, carry: {conditions: [unaware]}, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: cy, position: [0, 1], facing: [0, 2], sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 10, ana.damage: 1}, expect: {combatants: {bo: {hp: 39}}}}
  - {actor: ana, action: strike, target: cy, rolls: {ana.attack: 10, ana.damage: 1}, expect: {combatants: {cy: {hp: 39}}}}
---
title: A blow from behind on the unaware knocks out
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {knockout: 1, knockout_behind: 1}}}
  - {id: bo, carry: {conditions: [unaware]}, facing: [2, 0], sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 10, ana.damage: 1, bo.pain: 13}, expect: {combatants: {bo: {is: [unconscious]}}}}
---
title: The unaware parry for nobody
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, team: blue, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: cy, team: blue, carry: {conditions: [unaware]}, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: strike, target: bo, never_offered: {cy: [parry]}, rolls: {ana.attack: 12}}
---
title: The unaware cannot dodge a thrown body
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {throw: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: cy, position: [0, 2], carry: {conditions: [unaware]}, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: throw, target: bo, into: cy, never_offered: {cy: [dodge]}, rolls: {ana.attack: [12, 12]}, expect: {combatants: {cy: {is: [prone], not: [unaware]}}}}
