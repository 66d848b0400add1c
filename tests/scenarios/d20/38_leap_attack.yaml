title: "Success: a strike at each of three targets, at +3 damage, for three attacks, ending at melee range"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {leap_attack: 1}, weapons: [{id: sword, damage: 1d8, kind: edged}], bonuses: {strike: 1}}}
  - {id: bo, position: [2, 0], sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, position: [2, 0], sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: di, position: [2, 0], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: leap_attack, targets: [bo, cy, di], weapon: sword,
     rolls: {ana.attack: [4, 10, 15], ana.damage: [1, 2, 8]},
     expect: {combatants: {bo: {hp: 26}, cy: {hp: 25}, di: {hp: 19}, ana: {position: [1, 0], actions_left: 3}}}}
---
title: "Success: in ordered turns it takes the next two turns as well"
ruleset: d20
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {leap_attack: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: leap_attack, targets: [bo], rolls: {ana.attack: 4},
     expect: {turn: bo}}
  - {actor: bo, action: pass,
     expect: {turn: bo}}
  - {actor: bo, action: pass,
     expect: {turn: bo}}
  - {actor: bo, action: pass,
     expect: {turn: ana}}
---
title: "Failure: each target is missed, or defends, on its own"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {leap_attack: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: di, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: leap_attack, targets: [bo, cy, di], answers: {cy: [dodge]},
     rolls: {ana.attack: [4, 10, 10], cy.defense: 11, ana.damage: 1},
     expect: {combatants: {bo: {hp: 30}, cy: {hp: 30}, di: {hp: 26}}}}
---
title: "Failure: a leaper who is caught strikes nobody else"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {leap_attack: 1}}}
  - {id: bo, sheet: {level: 8, attacks: 6, hp: 30, actions: {hold: 1, automatic_hold: 1}}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: leap_attack, targets: [bo, cy], answers: {bo: [automatic_hold]},
     rolls: {ana.attack: [10, 20], bo.defense: 11},
     expect: {combatants: {ana: {is: [held]}, cy: {hp: 30}}}}
---
title: "Restriction: up to three targets, in one square"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {leap_attack: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: di, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: ed, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: leap_attack, targets: [bo, cy, di, ed], refused: not_allowed}
  - {actor: ed, action: move, pace: shuffle, to: [1, 1]}
  - {actor: ana, action: leap_attack, targets: [bo, ed], refused: not_allowed}
---
title: "Restriction: within long melee range, with no ranged weapon, and with an attack left"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 3, hp: 30,
      actions: {leap_attack: 1}, weapons: [{id: bow, damage: 1d6, kind: arrow}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, position: [3, 0], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: leap_attack, targets: [cy], refused: not_allowed}
  - {actor: ana, action: leap_attack, targets: [bo], weapon: bow, refused: not_allowed}
  - {actor: ana, action: pass}
  - {actor: ana, action: pass}
  - {actor: ana, action: pass}
  - {actor: ana, action: leap_attack, targets: [bo], refused: not_allowed}
---
title: "Restriction: in version 1, until its other two turns are over, the leaper cannot defend"
ruleset: d20
ruleset_version: 1
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {leap_attack: 1, roll_with_impact: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: leap_attack, targets: [bo], rolls: {ana.attack: 4}}
  - {actor: bo, action: strike, target: ana,
     never_offered: {ana: [dodge, parry, roll_with_impact]},
     rolls: {bo.attack: 12, bo.damage: 1}}
  - {actor: bo, action: strike, target: ana,
     never_offered: {ana: [dodge, parry, roll_with_impact]},
     rolls: {bo.attack: 12, bo.damage: 1}}
  - {actor: bo, action: strike, target: ana,
     answers: {ana: [dodge]},
     rolls: {bo.attack: 12, ana.defense: 13},
     expect: {combatants: {ana: {hp: 28}}}}
---
title: "Restriction: in version 1, to meet a counter-attack breaks off the leap, which frees the leaper"
ruleset: d20
ruleset_version: 1
options: {order: [ana, cy, bo]}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {leap_attack: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
     actions: {reverse_turning_kick: 1}, advanced_attacks: [snap_kick]}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: leap_attack, targets: [bo, cy],
     answers: {bo: [reverse_turning_kick], ana: [dodge]},
     rolls: {ana.attack: [10, 20], bo.defense: 11, bo.attack: 10, ana.defense: 11},
     expect: {combatants: {ana: {hp: 30}, cy: {hp: 30}}}}
  - {actor: cy, action: strike, target: ana,
     answers: {ana: [parry]},
     rolls: {cy.attack: 12, ana.defense: 13},
     expect: {combatants: {ana: {hp: 30}}}}
---
title: "Success: a leaper who takes a counter-attack goes on, and one who deflects it does not"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {leap_attack: 1, roll_with_impact: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
     actions: {reverse_turning_kick: 1}, advanced_attacks: [snap_kick]}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: leap_attack, targets: [bo, cy],
     answers: {bo: [reverse_turning_kick]},
     rolls: {ana.attack: [10, 20], bo.defense: 11, bo.attack: 10, bo.damage: 4, ana.damage: 1},
     expect: {combatants: {ana: {hp: 26}, cy: {hp: 26}}}}
  - {actor: ana, action: leap_attack, targets: [bo, cy],
     answers: {bo: [reverse_turning_kick], ana: [roll_with_impact]},
     rolls: {ana.attack: [10, 20], bo.defense: 11, bo.attack: 10, bo.damage: 4, ana.deflection: 11},
     expect: {combatants: {ana: {hp: 24}, cy: {hp: 26}}}}
---
title: "Success: with free turns, the three attacks pass at once"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {leap_attack: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: leap_attack, targets: [bo], rolls: {ana.attack: 4}}
  - {actor: bo, action: strike, target: ana,
     answers: {ana: [dodge]},
     rolls: {bo.attack: 12, ana.defense: 13},
     expect: {combatants: {ana: {hp: 30}}}}
