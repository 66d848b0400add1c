title: "Success: each advanced attack has its own dice"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 10, hp: 30,
      advanced_attacks: [backhand, knife_hand, palm_strike, snap_kick, crescent_kick, wheel_kick, axe_kick]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 90}}
steps:
  - {actor: ana, action: strike, target: bo, attack: backhand,
     rolls: {ana.attack: 5, ana.damage: 6},
     expect: {combatants: {bo: {hp: 84}}}}
  - {actor: ana, action: strike, target: bo, attack: knife_hand,
     rolls: {ana.attack: 5, ana.damage: 6},
     expect: {combatants: {bo: {hp: 78}}}}
  - {actor: ana, action: strike, target: bo, attack: palm_strike,
     rolls: {ana.attack: 5, ana.damage: 6},
     expect: {combatants: {bo: {hp: 72}}}}
  - {actor: ana, action: strike, target: bo, attack: snap_kick,
     rolls: {ana.attack: 5, ana.damage: 6},
     expect: {combatants: {bo: {hp: 66}}}}
  - {actor: ana, action: strike, target: bo, attack: snap_kick,
     rolls: {ana.attack: 5, ana.damage: 7}, refused: invalid}
  - {actor: ana, action: strike, target: bo, attack: crescent_kick,
     rolls: {ana.attack: 5, ana.damage: 10},
     expect: {combatants: {bo: {hp: 56}}}}
  - {actor: ana, action: strike, target: bo, attack: wheel_kick,
     rolls: {ana.attack: 5, ana.damage: 10},
     expect: {combatants: {bo: {hp: 46}}}}
  - {actor: ana, action: strike, target: bo, attack: axe_kick,
     rolls: {ana.attack: 5, ana.damage: 12},
     expect: {combatants: {bo: {hp: 34}}}}
  - {actor: ana, action: strike, target: bo, attack: axe_kick,
     rolls: {ana.attack: 5, ana.damage: 1}, refused: invalid}
---
title: "Failure: an advanced attack misses under 5"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, advanced_attacks: [axe_kick]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, attack: axe_kick, rolls: {ana.attack: 4},
     expect: {combatants: {bo: {hp: 30}}}}
---
title: "Restriction: only the selected attacks are known, and the long kicks need room"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, advanced_attacks: [axe_kick, snap_kick]}}
  - {id: bo, position: [0, 0], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, attack: knife_hand, refused: not_allowed}
  - {actor: ana, action: strike, target: bo, attack: axe_kick, refused: not_allowed}
  - {actor: ana, action: strike, target: bo, attack: snap_kick,
     rolls: {ana.attack: 5, ana.damage: 2},
     expect: {combatants: {bo: {hp: 28}}}}
---
title: "Restriction: each selection is a different attack"
ruleset: d20
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, advanced_attacks: [axe_kick, axe_kick]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
refused: invalid
