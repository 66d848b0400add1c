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
title: "Restriction: within long melee range, with no ranged weapon, and with three attacks left"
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
  - {actor: ana, action: leap_attack, targets: [bo], refused: not_allowed}
