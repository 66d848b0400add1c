title: Putting out the real fire leaves the timed one, which then ends by itself
ruleset: 3d6
options: {turns: free}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, carry: {conditions: [burning, {name: burning, rounds: 2}]}, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {actor: bo, action: extinguish, rolls: {bo.check: 5}, expect: {combatants: {bo: {is: [burning]}}}}
  - {action: end_round, expect: {combatants: {bo: {is: [burning]}}}}
  - {actor: bo, action: extinguish, refused: not_allowed}
  - {action: end_round, expect: {combatants: {bo: {not: [burning]}}}}
---
title: Shaking off the real stun leaves the timed one, which then ends by itself
ruleset: 3d6
options: {turns: free}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {action: set_condition, target: bo, condition: stunned, rounds: 2}
  - {action: set_condition, target: bo, condition: stunned}
  - {action: end_round, rolls: {bo.recovery: 5}, expect: {combatants: {bo: {is: [stunned]}}}}
  - {action: end_round, rolls: {bo.recovery: 18}, expect: {combatants: {bo: {not: [stunned]}}}}
---
title: The game master's timed burning leaves ablaze as it is
ruleset: 3d6
options: {turns: free}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {action: set_condition, target: bo, condition: ablaze}
  - {action: set_condition, target: bo, condition: burning, rounds: 1, expect: {combatants: {bo: {is: [ablaze]}}}}
  - {action: end_round, expect: {combatants: {bo: {is: [ablaze]}}}}
---
title: The game master's timed stunned leaves unconscious as it is
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {action: set_condition, target: bo, condition: unconscious}
  - {action: set_condition, target: bo, condition: stunned, rounds: 1, expect: {combatants: {bo: {is: [unconscious]}}}}
  - {action: end_round, expect: {combatants: {bo: {is: [unconscious]}}}}
---
title: The game master's timed paralyzed leaves helpless as it is
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {action: set_condition, target: bo, condition: helpless}
  - {action: set_condition, target: bo, condition: paralyzed, rounds: 1, expect: {combatants: {bo: {is: [helpless]}}}}
  - {action: end_round, expect: {combatants: {bo: {is: [helpless]}}}}
---
title: The game master's timed kneeling leaves prone as it is
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 40}}
  - {id: bo, sheet: {health: 40}}
steps:
  - {action: set_condition, target: bo, condition: prone}
  - {action: set_condition, target: bo, condition: kneeling, rounds: 1, expect: {combatants: {bo: {is: [prone]}}}}
  - {action: end_round, expect: {combatants: {bo: {is: [prone]}}}}
---
title: The game master's short time does not cut a long one
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {action: set_condition, target: bo, condition: stunned, rounds: 2}
  - {action: set_condition, target: bo, condition: stunned, rounds: 1}
  - {action: end_round, expect: {combatants: {bo: {is: [stunned]}}}}
  - {action: end_round, expect: {combatants: {bo: {not: [stunned]}}}}
---
title: Clearing a timed condition leaves the lasting one that it hid
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {action: set_condition, target: bo, condition: stunned}
  - {action: set_condition, target: bo, condition: unconscious, rounds: 3}
  - {action: clear_condition, target: bo, condition: unconscious, expect: {combatants: {bo: {is: [stunned]}}}}
---
title: Whoever rises from prone into a timed kneeling is still kneeling when it ends
ruleset: 3d6
options: {turns: free}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, carry: {conditions: [prone, {name: kneeling, rounds: 1}]}, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {actor: bo, action: stand}
  - {action: end_round, expect: {combatants: {bo: {is: [kneeling]}}}}
---
title: A fall during a timed prone must be got up from
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 40}}
  - {id: bo, sheet: {health: 40}}
steps:
  - {action: set_condition, target: bo, condition: prone, rounds: 1}
  - {actor: ana, action: trip, target: bo, rolls: {ana.contest: 4, bo.contest: 1}}
  - {action: end_round, expect: {combatants: {bo: {is: [prone]}}}}
  - {actor: bo, action: stand, expect: {combatants: {bo: {not: [prone]}}}}
---
title: In 3d6, a timed prone ends in standing only for those who may stand
ruleset: 3d6
options: {turns: free}
content:
  statuses: {glued: {forbids: [stand]}}
combatants:
  - {id: ana, carry: {conditions: [{name: prone, rounds: 1}]}, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, carry: {conditions: [glued, {name: prone, rounds: 1}]}, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: cy, carry: {conditions: [paralyzed, {name: prone, rounds: 1}]}, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {action: end_round, expect: {combatants: {ana: {conditions: []}, bo: {is: [prone]}, cy: {is: [prone]}}}}
---
title: In d20, a timed prone ends in standing only for those who may stand
ruleset: d20
options: {turns: free}
content:
  statuses: {glued: {forbids: [stand]}}
combatants:
  - {id: ana, carry: {conditions: [{name: prone, rounds: 1}]}, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, carry: {conditions: [glued, {name: prone, rounds: 1}]}, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: cy, carry: {conditions: [paralyzed, {name: prone, rounds: 1}]}, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {action: end_round, expect: {combatants: {ana: {conditions: []}, bo: {is: [prone]}, cy: {is: [prone]}}}}
---
title: In opposed, a timed prone ends in standing only for those who may stand
ruleset: opposed
options: {turns: free}
content:
  statuses: {glued: {forbids: [stand]}}
combatants:
  - {id: ana, carry: {conditions: [{name: prone, rounds: 1}]}, sheet: {health: 40}}
  - {id: bo, carry: {conditions: [glued, {name: prone, rounds: 1}]}, sheet: {health: 40}}
  - {id: cy, carry: {conditions: [paralyzed, {name: prone, rounds: 1}]}, sheet: {health: 40}}
steps:
  - {action: end_round, expect: {combatants: {ana: {conditions: []}, bo: {is: [prone]}, cy: {is: [prone]}}}}
---
title: Nobody rises out of a hold that forbids it
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {crush: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {action: set_condition, target: bo, condition: prone, rounds: 1}
  - {actor: ana, action: crush, target: bo, rolls: {ana.attack: 12}}
  - {action: end_round, expect: {combatants: {bo: {is: [prone]}}}}
---
title: A dose changes the source only if it makes the status last longer
ruleset: opposed
options: {turns: free}
content:
  statuses: {drained: {each_turn: [{heal: 1, who: self}]}}
combatants:
  - {id: ana, carry: {pools: {hp: 1}}, sheet: {health: 40}}
  - {id: bo, sheet: {health: 40}}
  - {id: cy, carry: {pools: {hp: 1}}, sheet: {health: 40}}
steps:
  - {action: set_condition, target: bo, condition: drained, turns: 3, by: ana}
  - {action: set_condition, target: bo, condition: drained, turns: 3, by: cy}
  - {action: end_round, expect: {combatants: {ana: {hp: 2}, cy: {hp: 1}}}}
  - {action: set_condition, target: bo, condition: drained, turns: 3}
  - {action: end_round, expect: {combatants: {ana: {hp: 3}, cy: {hp: 1}}}}
  - {action: set_condition, target: bo, condition: drained, turns: 3, by: cy}
  - {action: end_round, expect: {combatants: {ana: {hp: 3}, cy: {hp: 2}}}}
---
title: A status that begins during an end_round, or begins again, is not counted down by it
ruleset: opposed
options: {turns: free}
content:
  statuses: {fuming: {each_turn: [{apply: dazed, rounds: 1}]}, dazed: {}}
combatants:
  - {id: ana, sheet: {health: 40}}
  - {id: bo, sheet: {health: 40}}
steps:
  - {action: set_condition, target: bo, condition: fuming, turns: 2}
  - {action: end_round, expect: {combatants: {bo: {is: [dazed]}}}}
  - {action: end_round, expect: {combatants: {bo: {is: [dazed]}}}}
  - {action: end_round, expect: {combatants: {bo: {not: [dazed]}}}}
