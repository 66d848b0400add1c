title: "Success: it strikes from long melee range with its own bonus, and ends at melee range"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {cartwheel_attack: 1}, advanced_attacks: [wheel_kick], bonuses: {cartwheel_attack: 2}}}
  - {id: bo, position: [2, 0], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: cartwheel_attack, target: bo, attack: wheel_kick,
     rolls: {ana.attack: 3, ana.damage: 10},
     expect: {combatants: {bo: {hp: 20}, ana: {position: [1, 0], actions_left: 5}}}}
---
title: "Success: from grappling range it steps out to melee range"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {cartwheel_attack: 1}, advanced_attacks: [knife_hand]}}
  - {id: bo, position: [0, 0], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: cartwheel_attack, target: bo, rolls: {ana.attack: 5, ana.damage: 1},
     expect: {combatants: {ana: {position: [-1, 0]}, bo: {hp: 29}}}}
---
title: "Failure: a miss still ends at melee range"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {cartwheel_attack: 1}, advanced_attacks: [knife_hand], bonuses: {strike: 5}}}
  - {id: bo, position: [2, 0], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: cartwheel_attack, target: bo, rolls: {ana.attack: 4},
     expect: {combatants: {bo: {hp: 30}, ana: {position: [1, 0]}}}}
---
title: "Restriction: only its three attacks, within two squares, and from one's feet"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {cartwheel_attack: 1}, advanced_attacks: [knife_hand, snap_kick]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, position: [3, 0], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: cartwheel_attack, target: bo, attack: snap_kick, refused: not_allowed}
  - {actor: ana, action: cartwheel_attack, target: cy, refused: not_allowed}
  - {action: set_condition, target: ana, condition: prone}
  - {actor: ana, action: cartwheel_attack, target: bo, refused: not_allowed}
---
title: "Restriction: it needs a square to land on"
ruleset: d20
options: {turns: free, obstacles: [[1, -1], [1, 0], [1, 1]]}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {cartwheel_attack: 1}, advanced_attacks: [knife_hand]}}
  - {id: bo, position: [2, 0], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: cartwheel_attack, target: bo, refused: not_allowed}
