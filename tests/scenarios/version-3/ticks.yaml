title: In 3d6 with ordered turns, a healing tick comes before the roll to stay conscious
ruleset: 3d6
options: {order: [ana, bo]}
content:
  statuses: {regrowing: {each_turn: [{heal: 1}]}}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {action: damage, target: bo, amount: 20}
  - {action: damage, target: bo, amount: 20}
  - {action: set_condition, target: bo, condition: regrowing}
  - {actor: ana, action: pass, rolls: {bo.consciousness: 18}, expect: {combatants: {bo: {hp: 1, not: [unconscious]}}}}
---
title: In 3d6 with free turns, a healing tick comes before the roll to stay conscious
ruleset: 3d6
options: {turns: free}
content:
  statuses: {regrowing: {each_turn: [{heal: 1}]}}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {action: damage, target: bo, amount: 20}
  - {action: damage, target: bo, amount: 20}
  - {action: set_condition, target: bo, condition: regrowing}
  - {action: end_round, rolls: {bo.consciousness: 18}, expect: {combatants: {bo: {hp: 1, not: [unconscious]}}}}
---
title: In 3d6, whoever a tick wakes takes that turn
ruleset: 3d6
options: {order: [ana, bo]}
content:
  statuses: {regrowing: {each_turn: [{heal: 5}]}}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, carry: {pools: {hp: -1}, conditions: [unconscious, regrowing]}, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {actor: ana, action: pass, expect: {turn: bo, combatants: {bo: {hp: 4, not: [unconscious]}}}}
---
title: In d20, whoever a tick wakes takes that turn
ruleset: d20
options: {order: [ana, bo]}
content:
  statuses: {regrowing: {each_turn: [{heal: 5}]}}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, carry: {pools: {hp: -1}, conditions: [unconscious, regrowing]}, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: pass, expect: {turn: bo, combatants: {bo: {hp: 4, not: [unconscious]}}}}
---
title: In 3d6, whoever a tick knocks out loses that turn
ruleset: 3d6
options: {order: [ana, bo]}
content:
  statuses: {drugged: {each_turn: [{apply: unconscious}]}}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, carry: {conditions: [drugged]}, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {actor: ana, action: pass, expect: {turn: ana, combatants: {bo: {is: [unconscious]}}}}
---
title: In d20, whoever a tick knocks out loses that turn
ruleset: d20
options: {order: [ana, bo]}
content:
  statuses: {drugged: {each_turn: [{apply: unconscious}]}}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, carry: {conditions: [drugged]}, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: pass, expect: {turn: ana, combatants: {bo: {is: [unconscious]}}}}
---
title: In opposed, whoever a tick knocks out loses that turn
ruleset: opposed
options: {order: [ana, bo]}
content:
  statuses: {drugged: {each_turn: [{apply: unconscious}]}}
combatants:
  - {id: ana, sheet: {health: 40}}
  - {id: bo, carry: {conditions: [drugged]}, sheet: {health: 40}}
steps:
  - {actor: ana, action: pass, expect: {turn: ana, combatants: {bo: {is: [unconscious]}}}}
---
title: In 3d6, later steps, later ticks and sequels stop at death
ruleset: 3d6
options: {order: [ana, bo]}
content:
  statuses:
    rot: {turns: 1, after: risen, each_turn: [{damage: 500}, {damage: 7}]}
    venom: {each_turn: [{damage: 1}]}
    risen: {}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, carry: {conditions: [rot, venom]}, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {actor: ana, action: pass, expect: {combatants: {bo: {hp: -460, is: [dead], not: [risen]}}}}
---
title: In d20, later steps, later ticks and sequels stop at death
ruleset: d20
options: {turns: free}
content:
  statuses:
    rot: {turns: 1, after: risen, each_turn: [{damage: 500}, {damage: 7}]}
    venom: {each_turn: [{damage: 1}]}
    risen: {}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, carry: {conditions: [rot, venom]}, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {action: end_round, expect: {combatants: {bo: {hp: -460, is: [dead], not: [risen]}}}}
---
title: In opposed, later steps, later ticks and sequels stop at death
ruleset: opposed
options: {order: [ana, bo]}
content:
  statuses:
    rot: {turns: 1, after: risen, each_turn: [{damage: 500}, {damage: 7}]}
    venom: {each_turn: [{damage: 1}]}
    risen: {}
combatants:
  - {id: ana, sheet: {health: 40}}
  - {id: bo, carry: {conditions: [rot, venom]}, sheet: {health: 40}}
steps:
  - {actor: ana, action: pass, expect: {combatants: {bo: {hp: -460, is: [dead], not: [risen]}}}}
---
title: Two who shake off a stun in a round in which nobody acted fight on
ruleset: 3d6
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {action: set_condition, target: bo, condition: stunned}
  - {action: set_condition, target: ana, condition: stunned, rolls: {ana.recovery: [18, 5], bo.recovery: [18, 5]}, expect: {round: 3, turn: ana}}
---
title: With free turns too, a round that is spent ahead passes by itself
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 4, attacks: 1, hp: 40, actions: {leap_attack: 1}}}
  - {id: bo, carry: {conditions: [unconscious]}, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: leap_attack, targets: [bo], rolls: {ana.attack: 1}}
  - {action: end_round, expect: {round: 4, combatants: {ana: {actions_left: 1}}}}
