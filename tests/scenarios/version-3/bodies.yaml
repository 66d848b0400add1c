title: In 3d6, a carry fills no pool past full
ruleset: 3d6
options: {turns: free}
combatants:
  - {id: ana, carry: {pools: {hp: 41}}, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, carry: {pools: {hp: 39}}, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {action: end_round, expect: {combatants: {ana: {hp: 40}, bo: {hp: 39}}}}
  - {action: join, combatant: {id: cy, carry: {pools: {hp: 48}}, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}, expect: {combatants: {cy: {hp: 40}}}}
---
title: In d20, a carry fills no pool past full
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, carry: {pools: {hp: 41}}, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, carry: {pools: {hp: 39}}, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {action: end_round, expect: {combatants: {ana: {hp: 40}, bo: {hp: 39}}}}
  - {action: join, combatant: {id: cy, carry: {pools: {hp: 48}}, sheet: {level: 12, attacks: 6, hp: 40}}, expect: {combatants: {cy: {hp: 40}}}}
---
title: In opposed, a carry fills no pool past full
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, carry: {pools: {hp: 41}}, sheet: {health: 40}}
  - {id: bo, carry: {pools: {hp: 39}}, sheet: {health: 40}}
steps:
  - {action: end_round, expect: {combatants: {ana: {hp: 40}, bo: {hp: 39}}}}
  - {action: join, combatant: {id: cy, carry: {pools: {hp: 48}}, sheet: {health: 40}}, expect: {combatants: {cy: {hp: 40}}}}
---
title: A carry leaves S.D.C. at 0 or more, but hit points can be below
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, carry: {pools: {sdc: -1, hp: -1}}, sheet: {level: 12, attacks: 6, hp: 40, sdc: 5}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {action: end_round, expect: {combatants: {ana: {sdc: 0, hp: -1}}}}
---
title: An amendment brings a pool down to its full value
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 40}}
  - {id: bo, sheet: {health: 40}}
steps:
  - {action: correct, target: bo, pools: {hp: 48}, author: desk, reason: A gift}
  - {action: amend, target: bo, sheet: {health: 20}, expect: {combatants: {bo: {hp: 20}}}}
---
title: In 3d6, a hold ends with the arms that make it
ruleset: 3d6
options: {turns: free}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {actor: ana, action: grapple, target: bo, rolls: {ana.attack: 10}}
  - {action: amend, target: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40, arms: 4}, expect: {combatants: {bo: {is: [grappled]}}}}
  - {action: amend, target: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40, missing_parts: [left_arm, right_arm]}, expect: {holds: []}}
---
title: In d20, a hold ends with the arms that make it
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, arms: 4}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: grab, target: bo, rolls: {ana.attack: 12}}
  - {action: amend, target: ana, sheet: {level: 12, attacks: 6, hp: 40, arms: 6}, expect: {combatants: {bo: {is: [grappled]}}}}
  - {action: amend, target: ana, sheet: {level: 12, attacks: 6, hp: 40, arms: 2}, expect: {holds: []}}
---
title: In opposed, a hold ends with the arms that make it
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 40, arms: 4}}
  - {id: bo, sheet: {health: 40}}
steps:
  - {actor: ana, action: grapple, target: bo, rolls: {ana.contest: 4, bo.contest: 1}}
  - {action: amend, target: ana, sheet: {health: 40, arms: 6}, expect: {combatants: {bo: {is: [grappled]}}}}
  - {action: amend, target: ana, sheet: {health: 40, arms: 2}, expect: {holds: []}}
---
title: A telekinetic hold ends with the power, and any hold with the part that it is on
ruleset: 3d6
options: {turns: free}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40, attacks: 2, telekinesis: {grapple: 22, shove: 21, st: 32}}}
  - {id: bo, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {actor: ana, action: grapple, target: bo, part: neck, using: telekinesis, rolls: {ana.attack: 10}}
  - {actor: ana, action: grapple, target: bo, using: telekinesis, rolls: {ana.attack: 10}}
  - {action: amend, target: bo, sheet: {st: 10, dx: 12, ht: 12, hp: 40, missing_parts: [neck]}, expect: {holds: [{part: torso}]}}
  - {action: amend, target: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40}, expect: {holds: []}}
---
title: A burning staff burns up on the ground
ruleset: 3d6
options: {order: [ana, bo]}
combatants:
  - {id: bo, sheet: {st: 10, dx: 12, ht: 12, hp: 40, weapons: [{id: staff, damage: 1d, material: wood}]}}
  - {id: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {action: damage, target: bo, amount: 10, type: burning}
  - {actor: ana, action: pass}
  - {actor: bo, action: drop, item: staff}
  - {actor: bo, action: pass, expect: {ground: []}}
---
title: It burns up in the hand of whoever picks it up
ruleset: 3d6
options: {turns: free}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, sheet: {st: 10, dx: 12, ht: 12, hp: 40, weapons: [{id: staff, damage: 1d, material: wood}]}}
steps:
  - {action: damage, target: bo, amount: 10, type: burning}
  - {actor: bo, action: drop, item: staff}
  - {actor: ana, action: pick_up, item: staff, expect: {combatants: {ana: {holding: [staff]}}}}
  - {action: end_round, expect: {combatants: {ana: {holding: []}}}}
---
title: A staff that was dropped before the fire is safe
ruleset: 3d6
options: {turns: free}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, sheet: {st: 10, dx: 12, ht: 12, hp: 40, weapons: [{id: staff, damage: 1d, material: wood}]}}
steps:
  - {actor: bo, action: drop, item: staff}
  - {action: damage, target: bo, amount: 10, type: burning}
  - {actor: bo, action: pick_up, item: staff}
  - {action: end_round, expect: {combatants: {bo: {holding: [staff]}}}}
---
title: An entangled leg does not stop a choke
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {choke: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40, actions: {entangle: 1}}}
steps:
  - {actor: ana, action: choke, target: bo, rolls: {ana.attack: 12}}
  - {actor: bo, action: entangle, target: ana, part: leg, rolls: {bo.attack: 12}}
  - {actor: ana, action: maintain, target: bo, rolls: {ana.damage: 1}, expect: {combatants: {bo: {hp: 39}}}}
---
title: An entangled arm cannot keep up a crush
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {crush: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: cy, sheet: {level: 12, attacks: 6, hp: 40, actions: {entangle: 1}}}
steps:
  - {actor: ana, action: crush, target: bo, rolls: {ana.attack: 12}}
  - {actor: cy, action: entangle, target: ana, part: left_arm, rolls: {cy.attack: 12}}
  - {actor: ana, action: maintain, target: bo, refused: not_allowed}
---
title: Chokes on one neck count together
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {choke: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40, pe: 3}}
  - {id: cy, sheet: {level: 12, attacks: 6, hp: 40, actions: {choke: 1}}}
steps:
  - {actor: ana, action: choke, target: bo, rolls: {ana.attack: 12}}
  - {actor: cy, action: choke, target: bo, rolls: {cy.attack: 12}}
  - {actor: ana, action: maintain, target: bo, rolls: {bo.pain: 1}}
  - {actor: cy, action: maintain, target: bo, rolls: {bo.pain: 1}, expect: {combatants: {bo: {not: [unconscious]}}}}
  - {actor: ana, action: maintain, target: bo, rolls: {bo.pain: 13}, expect: {combatants: {bo: {is: [unconscious]}}}}
---
title: A knockout on someone who is down rolls its save and its time, and a failure keeps them out
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {knockout: 1}}}
  - {id: bo, carry: {conditions: [{name: unconscious, rounds: 1}]}, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: strike, target: bo, declare: knockout, rolls: {ana.attack: 20, bo.pain: 13, ana.duration: 2}}
  - {action: end_round, expect: {combatants: {bo: {is: [unconscious]}}}}
  - {action: end_round, expect: {combatants: {bo: {conditions: [prone]}}}}
---
title: A knockout on someone who is down rolls its save and its time, and a success leaves them stunned
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {knockout: 1}}}
  - {id: bo, carry: {conditions: [{name: unconscious, rounds: 1}]}, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: strike, target: bo, declare: knockout, rolls: {ana.attack: 20, bo.pain: 14, ana.duration: 2}}
  - {action: end_round, expect: {combatants: {bo: {is: [stunned]}}}}
  - {action: end_round, expect: {combatants: {bo: {conditions: [prone]}}}}
---
title: A leap borrows the attack that it lacks, and lands in the next round
ruleset: d20
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {level: 4, attacks: 2, hp: 40, actions: {leap_attack: 1}}}
  - {id: bo, position: [2, 0], sheet: {level: 4, attacks: 2, hp: 40}}
steps:
  - {actor: ana, action: leap_attack, targets: [bo]}
  - {actor: bo, action: pass, expect: {combatants: {bo: {hp: 40}}}}
  - {actor: bo, action: pass, rolls: {ana.attack: 12, ana.damage: 1}, expect: {round: 2, combatants: {bo: {hp: 36}, ana: {actions_left: 1}}}}
---
title: A leap needs one attack of its own round
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 4, attacks: 1, hp: 40, actions: {leap_attack: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: pass}
  - {actor: ana, action: leap_attack, targets: [bo], refused: not_allowed}
