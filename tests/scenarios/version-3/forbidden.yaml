title: In 3d6, the rooted grab from where they stand
ruleset: 3d6
options: {turns: free}
content:
  statuses: {rooted: {forbids: [move]}}
combatants:
  - {id: ana, carry: {conditions: [rooted]}, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {actor: ana, action: strike, target: bo, to: [0, 1], refused: not_allowed}
  - {actor: ana, action: grapple, target: bo, rolls: {ana.attack: 10}, expect: {combatants: {ana: {position: [0, 0], is: [grappling]}}}}
---
title: In d20, the rooted grab from where they stand
ruleset: d20
options: {turns: free}
content:
  statuses: {rooted: {forbids: [move]}}
combatants:
  - {id: ana, carry: {conditions: [rooted]}, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: strike, target: bo, to: [0, 1], refused: not_allowed}
  - {actor: ana, action: grab, target: bo, rolls: {ana.attack: 12}, expect: {combatants: {ana: {position: [0, 0], is: [grappling]}}}}
---
title: In opposed, the rooted grab from where they stand
ruleset: opposed
options: {turns: free}
content:
  statuses: {rooted: {forbids: [move]}}
combatants:
  - {id: ana, carry: {conditions: [rooted]}, sheet: {health: 40}}
  - {id: bo, sheet: {health: 40}}
steps:
  - {actor: ana, action: strike, target: bo, to: [0, 1], refused: not_allowed}
  - {actor: ana, action: grapple, target: bo, rolls: {ana.contest: 4, bo.contest: 1}, expect: {combatants: {ana: {position: [0, 0], is: [grappling]}}}}
---
title: The rooted do not retreat
ruleset: 3d6
options: {turns: free}
content:
  statuses: {rooted: {forbids: [move]}}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, carry: {conditions: [rooted]}, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [dodge]}, never_offered: {bo: [retreat_dodge, retreat_parry]}, rolls: {ana.attack: 10, ana.damage: 1}}
---
title: The rooted do not tumble away, and take hold in defence from where they stand
ruleset: d20
options: {turns: free}
content:
  statuses: {rooted: {forbids: [move]}}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, carry: {conditions: [rooted]}, sheet: {level: 12, attacks: 6, hp: 40, actions: {back_flip: 1, somersault: 1, hold: 1, automatic_hold: 1}}}
steps:
  - {actor: bo, action: back_flip, to: [2, 0], refused: not_allowed}
  - {actor: bo, action: somersault, to: [2, 0], refused: not_allowed}
  - {actor: bo, action: strike, target: ana, then_to: [2, 0], refused: not_allowed}
  - {actor: ana, action: strike, target: bo, answers: {bo: [automatic_hold]}, never_offered: {bo: [back_flip, somersault]}, rolls: {ana.attack: 10, bo.defense: 15}, expect: {combatants: {ana: {is: [held]}, bo: {position: [1, 0]}}}}
---
title: The rooted cartwheel only at someone who is beside them
ruleset: d20
options: {turns: free}
content:
  statuses: {rooted: {forbids: [move]}}
combatants:
  - {id: ana, carry: {conditions: [rooted]}, sheet: {level: 12, attacks: 6, hp: 40, actions: {cartwheel_attack: 1}, advanced_attacks: [knife_hand]}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: cy, position: [2, 0], sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: cartwheel_attack, target: cy, refused: not_allowed}
  - {actor: ana, action: cartwheel_attack, target: bo, expect: {combatants: {ana: {position: [0, 0]}}}}
---
title: An answer that contains a forbidden action is forbidden, and the others are not
ruleset: d20
options: {turns: free}
content:
  statuses: {gentle: {forbids: [strike, throw, tackle, hold, joint_lock]}}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, carry: {conditions: [gentle]}, sheet: {level: 12, attacks: 6, hp: 40, advanced_attacks: [snap_kick, backhand],
      actions: {throw: 1, automatic_throw: 1, tackle: 1, parry_power_block: 1, drop_kick: 1, reverse_turning_kick: 1,
        parry_hand_attack: 1, hold: 1, automatic_hold: 1, joint_lock: 1, automatic_joint_lock: 1, grab_kick: 1, leap_attack: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [parry]}, rolls: {ana.attack: 10, bo.defense: 15},
     never_offered: {bo: [automatic_throw, parry_power_block, drop_kick, reverse_turning_kick, parry_hand_attack, automatic_hold, automatic_joint_lock]}}
  - {actor: bo, action: grab_kick, target: ana, refused: not_allowed}
  - {actor: bo, action: leap_attack, targets: [ana], refused: not_allowed}
---
title: The stunned use content on a friend, and on an enemy only if it needs the stun
ruleset: d20
options: {turns: free}
content:
  actions:
    grenade: {range: 6, then: [{damage: 1}]}
    flail: {range: 1, needs: {self: [stunned]}, then: [{damage: 1}]}
combatants:
  - {id: ana, team: red, carry: {conditions: [stunned]}, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: cy, team: red, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: grenade, target: bo, refused: not_allowed}
  - {actor: ana, action: grenade, target: cy, expect: {combatants: {cy: {hp: 39}}}}
  - {actor: ana, action: flail, target: bo, expect: {combatants: {bo: {hp: 39}}}}
---
title: In a crush, each side has only the content that needs the crush
ruleset: d20
options: {turns: free}
content:
  actions:
    grenade: {range: 6, then: [{damage: 1}]}
    wring: {range: 0, needs: {target: [crushed]}, then: [{damage: 1}]}
    bite: {range: 0, needs: {self: [crushed]}, then: [{damage: 1}]}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {crush: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: crush, target: bo, rolls: {ana.attack: 12}}
  - {actor: ana, action: grenade, target: bo, refused: not_allowed}
  - {actor: ana, action: wring, target: bo, expect: {combatants: {bo: {hp: 39}}}}
  - {actor: bo, action: bite, target: ana, expect: {combatants: {ana: {hp: 39}}}}
---
title: The pinned throw no grenade, though the grappled do
ruleset: 3d6
options: {turns: free}
content:
  actions:
    grenade: {range: 6, then: [{damage: 1}]}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40, attacks: 2}}
  - {id: bo, carry: {conditions: [prone]}, sheet: {st: 10, dx: 12, ht: 12, hp: 40, attacks: 2}}
steps:
  - {actor: ana, action: grapple, target: bo, rolls: {ana.attack: 10}}
  - {actor: bo, action: grenade, target: ana, expect: {combatants: {ana: {hp: 39}}}}
  - {actor: ana, action: pin, target: bo, rolls: {ana.contest: 5, bo.contest: 15}}
  - {actor: bo, action: grenade, target: ana, refused: not_allowed}
---
title: In 3d6, an action that costs nothing can be taken three times in a turn
ruleset: 3d6
options: {order: [ana, bo]}
content:
  actions: {wave: {cost: 0, then: [{heal: 0}]}, nod: {cost: 0, then: [{heal: 0}]}}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {actor: ana, action: wave}
  - {actor: ana, action: wave}
  - {actor: ana, action: wave}
  - {actor: ana, action: wave, refused: not_allowed}
  - {actor: ana, action: nod}
  - {action: end_round}
  - {actor: ana, action: wave}
---
title: In d20, an action that costs nothing can be taken three times in a turn
ruleset: d20
options: {order: [ana, bo]}
content:
  actions: {wave: {cost: 0, then: [{heal: 0}]}, nod: {cost: 0, then: [{heal: 0}]}}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: wave}
  - {actor: ana, action: wave}
  - {actor: ana, action: wave}
  - {actor: ana, action: wave, refused: not_allowed}
  - {actor: ana, action: nod}
  - {action: end_round}
  - {actor: ana, action: wave}
---
title: In opposed, an action that costs nothing can be taken three times in a turn
ruleset: opposed
options: {turns: free}
content:
  actions: {wave: {cost: 0, then: [{heal: 0}]}, nod: {cost: 0, then: [{heal: 0}]}}
combatants:
  - {id: ana, sheet: {health: 40}}
  - {id: bo, sheet: {health: 40}}
steps:
  - {actor: ana, action: wave}
  - {actor: ana, action: wave}
  - {actor: ana, action: wave}
  - {actor: ana, action: wave, refused: not_allowed}
  - {actor: ana, action: nod}
  - {action: end_round}
  - {actor: ana, action: wave}
---
title: In 3d6, whoever surrenders is let go and spared
ruleset: 3d6
options: {turns: free}
content:
  actions:
    grenade: {range: 6, then: [{damage: 1}]}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {actor: ana, action: grapple, target: bo, rolls: {ana.attack: 10}}
  - {actor: bo, action: surrender, expect: {holds: []}}
  - {action: end_round}
  - {actor: ana, action: strike, target: bo, refused: not_allowed}
  - {actor: ana, action: grenade, target: bo, refused: not_allowed}
---
title: In d20, whoever surrenders is let go and spared
ruleset: d20
options: {turns: free}
content:
  actions:
    grenade: {range: 6, then: [{damage: 1}]}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: grab, target: bo, rolls: {ana.attack: 12}}
  - {actor: bo, action: surrender, expect: {holds: []}}
  - {action: end_round}
  - {actor: ana, action: strike, target: bo, refused: not_allowed}
  - {actor: ana, action: grenade, target: bo, refused: not_allowed}
---
title: In opposed, whoever surrenders is let go and spared
ruleset: opposed
options: {turns: free}
content:
  actions:
    grenade: {range: 6, then: [{damage: 1}]}
combatants:
  - {id: ana, sheet: {health: 40}}
  - {id: bo, sheet: {health: 40}}
steps:
  - {actor: ana, action: grapple, target: bo, rolls: {ana.contest: 4, bo.contest: 1}}
  - {actor: bo, action: surrender, expect: {holds: []}}
  - {action: end_round}
  - {actor: ana, action: strike, target: bo, refused: not_allowed}
  - {actor: ana, action: grenade, target: bo, refused: not_allowed}
---
title: In 3d6, `no_quarter` lets them be attacked
ruleset: 3d6
options: {turns: free, no_quarter: true}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {actor: bo, action: surrender}
  - {actor: ana, action: grapple, target: bo, rolls: {ana.attack: 10}, expect: {combatants: {bo: {is: [grappled]}}}}
---
title: In d20, `no_quarter` lets them be attacked
ruleset: d20
options: {turns: free, no_quarter: true}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: bo, action: surrender}
  - {actor: ana, action: grab, target: bo, rolls: {ana.attack: 12}, expect: {combatants: {bo: {is: [grappled]}}}}
---
title: In opposed, `no_quarter` lets them be attacked
ruleset: opposed
options: {turns: free, no_quarter: true}
combatants:
  - {id: ana, sheet: {health: 40}}
  - {id: bo, sheet: {health: 40}}
steps:
  - {actor: bo, action: surrender}
  - {actor: ana, action: grapple, target: bo, rolls: {ana.contest: 4, bo.contest: 1}, expect: {combatants: {bo: {is: [grappled]}}}}
---
title: No body is thrown at someone who has surrendered, and a leap in flight spares them
ruleset: d20
options: {order: [ana, bo, cy]}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {throw: 1, leap_attack: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: cy, position: [2, 0], sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: cy, action: surrender}
  - {actor: ana, action: throw, target: bo, into: cy, refused: not_allowed}
  - {actor: ana, action: leap_attack, targets: [bo]}
  - {actor: bo, action: surrender, rolls: {ana.attack: 12}, expect: {combatants: {ana: {not: [leap]}, bo: {hp: 40}}}}
---
title: An action for stunned targets is not open to someone who is stunned
ruleset: d20
options: {turns: free}
content:
  actions: {finish_off: {range: 1, needs: {target: [stunned]}, then: [{damage: 1}]}}
combatants:
  - {id: ana, carry: {conditions: [stunned]}, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, carry: {conditions: [stunned]}, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: finish_off, target: bo, refused: not_allowed}
---
title: Whoever may not stand does not get up by a back flip or a leg hold
ruleset: d20
options: {turns: free}
content: {statuses: {glued: {forbids: [stand]}}}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, carry: {conditions: [glued, prone]}, sheet: {level: 12, attacks: 6, hp: 40, actions: {back_flip: 1, hold: 1}}}
steps:
  - {actor: bo, action: hold, target: ana, part: leg, rolls: {bo.attack: 12}}
  - {actor: bo, action: release, target: ana, expect: {combatants: {bo: {is: [prone]}}}}
  - {actor: ana, action: strike, target: bo, answers: {bo: [back_flip]}, rolls: {ana.attack: 10, bo.defense: 15}, expect: {combatants: {bo: {is: [prone], hp: 40}}}}
---
title: Only `move` turns on the spot
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {back_flip: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: back_flip, to: [0, 0], face: [-1, 0], refused: not_allowed}
