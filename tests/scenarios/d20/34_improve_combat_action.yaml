title: "Success: each selection adds 1 to that action's roll"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 30,
      actions: {handstand_attack: 1}, advanced_attacks: [snap_kick], improved: {handstand_attack: 4, dodge: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {roll_with_impact: 1}, improved: {roll_with_impact: 2}}}
steps:
  - {actor: ana, action: handstand_attack, target: bo, answers: {bo: [roll_with_impact]},
     rolls: {ana.attack: 1, bo.deflection: 4, ana.damage: 6},
     expect: {combatants: {bo: {hp: 27}}}}
  - {actor: bo, action: strike, target: ana, answers: {ana: [dodge]},
     rolls: {bo.attack: 12, ana.defense: 12},
     expect: {combatants: {ana: {hp: 30}}}}
---
title: "Failure: it helps no other action"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, improved: {grab: 2}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 4},
     expect: {combatants: {bo: {hp: 30}}}}
  - {actor: ana, action: grab, target: bo, rolls: {ana.attack: 2},
     expect: {holds: []}}
---
title: "Restriction: level 12 allows four on one action"
ruleset: d20
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 30, improved: {grab: 5}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
refused: invalid
---
title: "Restriction: the action must be known"
ruleset: d20
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, improved: {hold: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
refused: invalid
---
title: "Restriction: a natural roll cannot be improved"
ruleset: d20
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {critical_strike: 1}, improved: {critical_strike: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
refused: invalid
---
title: "Restriction: an action with no roll of its own cannot be improved"
ruleset: d20
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, improved: {simultaneous_attack: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
refused: invalid
