title: "Success: a higher total avoids any attack, even a shot from behind, for one attack"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: pistol, damage: 2d6, kind: bullet}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, bonuses: {dodge: 2}}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: pistol, situation: [behind],
     answers: {bo: [dodge]}, rolls: {ana.attack: 12, bo.defense: 11},
     expect: {combatants: {bo: {hp: 30, actions_left: 5}}}}
---
title: "Failure: a tie is a hit, and there is no second defence"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, bonuses: {dodge: 2}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [dodge]},
     rolls: {ana.attack: 12, bo.defense: [10, 20], ana.damage: 3},
     expect: {combatants: {bo: {hp: 27, actions_left: 5}}}}
---
title: "Restriction: there is nothing to dodge in a miss, and the unaware and the paralysed cannot dodge"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, never_offered: {bo: [dodge]}, rolls: {ana.attack: 4}}
  - {actor: ana, action: strike, target: bo, situation: [unaware], never_offered: {bo: [dodge]},
     rolls: {ana.attack: 12}}
  - {action: set_condition, target: bo, condition: paralyzed}
  - {actor: ana, action: strike, target: bo, never_offered: {bo: [dodge]}, rolls: {ana.attack: 12}}
