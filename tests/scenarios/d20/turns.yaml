title: "Turns alternate until every attack is spent"
ruleset: d20
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 1, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 3, hp: 30}}
steps:
  - {actor: ana, action: pass,
     expect: {turn: bo}}
  - {actor: bo, action: pass,
     expect: {turn: bo}}
  - {actor: bo, action: pass,
     expect: {round: 1, turn: bo}}
  - {actor: bo, action: pass,
     expect: {round: 2, turn: ana}}
---
title: "A defence with no attack left borrows from the next round, as far as that round can pay"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 1, hp: 30}}
steps:
  - {actor: bo, action: pass}
  - {actor: ana, action: strike, target: bo, answers: {bo: [dodge]},
     rolls: {ana.attack: 12, bo.defense: 13},
     expect: {combatants: {bo: {hp: 30, actions_left: 0}}}}
  - {actor: ana, action: strike, target: bo,
     never_offered: {bo: [dodge, parry, simultaneous_attack]}, rolls: {ana.attack: 12}}
  - {action: end_round,
     expect: {combatants: {bo: {actions_left: 0}}}}
  - {action: end_round,
     expect: {combatants: {bo: {actions_left: 1}}}}
---
title: "A borrowed attack costs the first turn of the next round"
ruleset: d20
options: {order: [bo, ana]}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 2, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 2, hp: 30}}
steps:
  - {actor: bo, action: pass}
  - {actor: ana, action: pass}
  - {actor: bo, action: pass}
  - {actor: ana, action: strike, target: bo, answers: {bo: [dodge]},
     rolls: {ana.attack: 12, bo.defense: 13},
     expect: {combatants: {bo: {actions_left: 1}}, round: 2, turn: ana}}
