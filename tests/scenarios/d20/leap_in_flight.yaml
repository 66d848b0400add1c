title: A leaper who takes a blow goes on, with the weapon that the leap began with
ruleset: d20
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {leap_attack: 1, roll_with_impact: 1}, weapons: [{id: sword, damage: 1d8, kind: edged}]}}
  - {id: bo, position: [2, 0], sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: leap_attack, targets: [bo], weapon: sword,
     expect: {combatants: {ana: {is: [leap], marks: {leap_turns: 2}, position: [0, 0]}}}}
  - {actor: bo, action: strike, target: ana, to: [1, 0], rolls: {bo.attack: 12, bo.damage: 1}}
  - {actor: bo, action: pass, rolls: {ana.attack: 12, ana.damage: 8},
     expect: {combatants: {ana: {hp: 39, not: [leap]}, bo: {hp: 29}}}}
---
title: A leaper who defends strikes no blow, and the attacks stay spent
ruleset: d20
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {leap_attack: 1, roll_with_impact: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: leap_attack, targets: [bo]}
  - {actor: bo, action: strike, target: ana, answers: {ana: [dodge]}, rolls: {bo.attack: 12, ana.defense: 13},
     expect: {combatants: {ana: {not: [leap], actions_left: 2}}}}
  - {actor: bo, action: pass, rolls: {ana.attack: 12, ana.damage: 1},
     expect: {combatants: {bo: {hp: 40}}}}
---
title: A leaper who is knocked down strikes no blow
ruleset: d20
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {leap_attack: 1, roll_with_impact: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40, actions: {tackle: 1}}}
steps:
  - {actor: ana, action: leap_attack, targets: [bo]}
  - {actor: bo, action: tackle, target: ana, rolls: {bo.attack: 12},
     expect: {combatants: {ana: {not: [leap]}}}}
  - {actor: bo, action: pass, rolls: {ana.attack: 12, ana.damage: 1},
     expect: {combatants: {bo: {hp: 40}}}}
---
title: Nor does one who is grabbed
ruleset: d20
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {leap_attack: 1, roll_with_impact: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: leap_attack, targets: [bo]}
  - {actor: bo, action: grab, target: ana, rolls: {bo.attack: 12}}
  - {actor: bo, action: pass, rolls: {ana.attack: 12, ana.damage: 1},
     expect: {combatants: {ana: {not: [leap]}, bo: {hp: 40}}}}
---
title: A leap follows a target to distance 2
ruleset: d20
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {leap_attack: 1, roll_with_impact: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: leap_attack, targets: [bo]}
  - {actor: bo, action: move, to: [2, 0]}
  - {actor: bo, action: pass, rolls: {ana.attack: 12, ana.damage: 1},
     expect: {combatants: {ana: {position: [1, 0]}, bo: {hp: 36}}}}
---
title: A leap misses a target who has gone to distance 3
ruleset: d20
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {leap_attack: 1, roll_with_impact: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: leap_attack, targets: [bo]}
  - {actor: bo, action: move, to: [3, 0]}
  - {actor: bo, action: pass, rolls: {ana.attack: 12, ana.damage: 1},
     expect: {combatants: {ana: {position: [0, 0], not: [leap]}, bo: {hp: 40}}}}
---
title: A leap misses a target who has gone behind an obstacle
ruleset: d20
options: {order: [ana, bo], obstacles: [[0, 1]]}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {leap_attack: 1, roll_with_impact: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: leap_attack, targets: [bo]}
  - {actor: bo, action: move, to: [0, 2]}
  - {actor: bo, action: pass, rolls: {ana.attack: 12, ana.damage: 1},
     expect: {combatants: {bo: {hp: 40}}}}
---
title: The blows of a round's last leap fall before the round ends, and can be dodged
ruleset: d20
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {level: 12, hp: 40, attacks: 3, actions: {leap_attack: 1, roll_with_impact: 1}}}
  - {id: bo, sheet: {level: 12, hp: 40, attacks: 1}}
steps:
  - {actor: ana, action: leap_attack, targets: [bo]}
  - {actor: bo, action: pass, answers: {bo: [dodge]}, rolls: {ana.attack: 12, bo.defense: 12, ana.damage: 1},
     expect: {round: 2, combatants: {ana: {not: [leap]}, bo: {hp: 36}}}}
---
title: To meet a counter-attack spares the other targets
ruleset: d20
options: {order: [ana, cy, bo]}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {leap_attack: 1, roll_with_impact: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40, actions: {reverse_turning_kick: 1}, advanced_attacks: [snap_kick]}}
  - {id: cy, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: leap_attack, targets: [bo, cy]}
  - {action: end_round, answers: {bo: [reverse_turning_kick], ana: [dodge]},
     rolls: {ana.attack: [10, 20], bo.defense: 11, bo.attack: 10, ana.defense: 11},
     expect: {combatants: {ana: {hp: 40}, cy: {hp: 40}}}}
---
title: An action of the content that is like a leap adds its steps on the third turn, and is paid for once
ruleset: d20
content: {actions: {pounce: {like: leap_attack, uses: wind, then: [{apply: prone}]}}}
options: {order: [ana, bo]}
combatants:
  - {id: ana, carry: {supplies: {wind: 2}}, sheet: {level: 12, attacks: 6, hp: 40, actions: {leap_attack: 1, roll_with_impact: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: pounce, targets: [bo],
     expect: {combatants: {bo: {not: [prone]}}}}
  - {actor: bo, action: pass}
  - {actor: bo, action: pass, rolls: {ana.attack: 12, ana.damage: 1},
     expect: {combatants: {ana: {supplies: {wind: 1}}, bo: {hp: 36, is: [prone]}}}}
---
title: One that costs a single attack lands at once
ruleset: d20
content: {actions: {hop: {like: leap_attack, cost: 1, then: [{apply: prone}]}}}
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {leap_attack: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: hop, targets: [bo], rolls: {ana.attack: 12, ana.damage: 1},
     expect: {combatants: {ana: {not: [leap]}, bo: {hp: 36, is: [prone]}}}}
