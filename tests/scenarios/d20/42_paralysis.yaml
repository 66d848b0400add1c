title: "Success: the target stays conscious, and loses the next 1d6 actions"
ruleset: d20
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {paralysis: 1}, bonuses: {paralysis: 2}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: paralysis, target: bo, rolls: {ana.attack: 12, ana.duration: 3},
     expect: {combatants: {bo: {hp: 30, conditions: [paralyzed], actions_left: 5}}, turn: ana}}
  - {actor: ana, action: pass,
     expect: {combatants: {bo: {conditions: [paralyzed]}}, turn: ana}}
  - {actor: ana, action: pass,
     expect: {combatants: {bo: {conditions: [], actions_left: 3}}, turn: ana}}
  - {actor: ana, action: pass,
     expect: {turn: bo}}
---
title: "Success: with free turns, the actions are lost as each round ends"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {paralysis: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 2, hp: 30}}
steps:
  - {actor: ana, action: paralysis, target: bo, rolls: {ana.attack: 14, ana.duration: 3}}
  - {action: end_round,
     expect: {combatants: {bo: {is: [paralyzed]}}}}
  - {action: end_round,
     expect: {combatants: {bo: {not: [paralyzed]}}}}
---
title: "Failure: it needs 14 without the bonus to strike, and it can be dodged"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {paralysis: 1}, bonuses: {strike: 5}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: paralysis, target: bo, rolls: {ana.attack: 13},
     expect: {combatants: {bo: {conditions: []}}}}
  - {actor: ana, action: paralysis, target: bo, answers: {bo: [dodge]},
     rolls: {ana.attack: 14, bo.defense: 15},
     expect: {combatants: {bo: {conditions: []}}}}
---
title: "Restriction: it needs a touch, and the paralysed can do nothing"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {paralysis: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {roll_with_impact: 1}}}
  - {id: cy, position: [2, 0], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: paralysis, target: cy, refused: not_allowed}
  - {actor: ana, action: paralysis, target: bo, rolls: {ana.attack: 14, ana.duration: 6}}
  - {actor: bo, action: strike, target: ana, refused: not_allowed}
  - {actor: bo, action: move, pace: shuffle, to: [1, 1], refused: not_allowed}
  - {actor: ana, action: strike, target: bo, never_offered: {bo: [dodge, parry, roll_with_impact]},
     rolls: {ana.attack: 12}}
