title: "Success: the dice and every bonus are doubled"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {critical_strike: 2}, damage_bonus: 3, weapons: [{id: axe, damage: 1d8+1, kind: edged}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 60}}
steps:
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 19, ana.damage: 8},
     expect: {combatants: {bo: {hp: 46}}}}
  - {actor: ana, action: strike, target: bo, weapon: axe, rolls: {ana.attack: 20, ana.damage: 16},
     expect: {combatants: {bo: {hp: 22}}}}
---
title: "Failure: only the natural roll counts, and a critical can be dodged"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {critical_strike: 2}, bonuses: {strike: 5}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, bonuses: {dodge: 5}}}
steps:
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 18, ana.damage: 1},
     expect: {combatants: {bo: {hp: 29}}}}
  - {actor: ana, action: strike, target: bo, answers: {bo: [dodge]},
     rolls: {ana.attack: 19, bo.defense: 20},
     expect: {combatants: {bo: {hp: 29}}}}
---
title: "Restriction: without the entry a natural 20 is an ordinary hit"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, damage_bonus: 3}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 20, ana.damage: 1},
     expect: {combatants: {bo: {hp: 26}}}}
---
title: "Restriction: level 12 allows it four times"
ruleset: d20
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 30, actions: {critical_strike: 5}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
refused: invalid
