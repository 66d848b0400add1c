title: "Success: 5 with the bonus hits, for the dice and the damage bonus"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      bonuses: {strike: 2}, damage_bonus: 3, weapons: [{id: sword, damage: 1d8, kind: edged}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: sword, rolls: {ana.attack: 3, ana.damage: 8},
     expect: {combatants: {bo: {hp: 19}, ana: {actions_left: 5}}}}
---
title: "Success: the damage bonus goes with a thrown weapon, but not with a shot"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      damage_bonus: 3, weapons: [{id: stone, damage: 1d4, kind: thrown}, {id: bow, damage: 1d6, kind: arrow}]}}
  - {id: bo, position: [10, 0], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: stone, rolls: {ana.attack: 5, ana.damage: 1},
     expect: {combatants: {bo: {hp: 26}, ana: {holding: [bow]}}}}
  - {actor: ana, action: strike, target: bo, weapon: bow, rolls: {ana.attack: 5, ana.damage: 1},
     expect: {combatants: {bo: {hp: 25}, ana: {holding: [bow]}}}}
---
title: "Failure: 4 misses, and still costs the attack"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, bonuses: {strike: 2}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 2},
     expect: {combatants: {bo: {hp: 30}, ana: {actions_left: 5}}}}
---
title: "Restriction: the weapon must be in hand and in range, and an attack must be left"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 2, hp: 30,
      weapons: [{id: sword, damage: 1d8, kind: edged}, {id: knife, damage: 1d4, stowed: true}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, position: [2, 0], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: cy, weapon: sword, refused: not_allowed}
  - {actor: ana, action: strike, target: bo, weapon: knife, refused: not_allowed}
  - {actor: ana, action: strike, target: bo, weapon: sword, attack: kick, refused: not_allowed}
  - {actor: ana, action: pick_up, item: knife}
  - {actor: ana, action: strike, target: bo, weapon: knife, rolls: {ana.attack: 5, ana.damage: 4},
     expect: {combatants: {bo: {hp: 26}}}}
  - {actor: ana, action: strike, target: bo, refused: not_allowed}
