title: "Success: as a defence it adds the bonuses to dodge and its own, and moves two ranges away"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {somersault: 1}, bonuses: {dodge: 1, somersault: 2}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [somersault]},
     rolls: {ana.attack: 12, bo.defense: 10},
     expect: {combatants: {bo: {hp: 30, position: [3, 0], actions_left: 5}}}}
---
title: "Success: as a move it covers two ranges"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {somersault: 1}}}
  - {id: bo, position: [2, 0], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: somersault, to: [3, 0], refused: not_allowed}
  - {actor: ana, action: somersault, to: [2, 0],
     expect: {combatants: {ana: {position: [2, 0], actions_left: 5}}}}
---
title: "Failure: hit, with no deflection, and one range away"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {somersault: 1, roll_with_impact: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [somersault]},
     never_offered: {bo: [roll_with_impact]},
     rolls: {ana.attack: 12, bo.defense: 12, ana.damage: 4},
     expect: {combatants: {bo: {hp: 26, position: [2, 0], not: [prone]}}}}
---
title: "Failure: one who is caught by the attack goes nowhere"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {somersault: 1}}}
steps:
  - {actor: ana, action: grab, target: bo, answers: {bo: [somersault]},
     rolls: {ana.attack: 12, bo.defense: 12},
     expect: {combatants: {bo: {position: [1, 0], is: [grappled]}}}}
---
title: "Restriction: an obstacle cuts it short, and a grapple prevents it"
ruleset: d20
options: {turns: free, obstacles: [[3, 0]]}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {somersault: 1}}}
steps:
  - {actor: ana, action: somersault, to: [0, 2], refused: not_allowed}
  - {actor: ana, action: strike, target: bo, answers: {bo: [somersault]},
     rolls: {ana.attack: 12, bo.defense: 13},
     expect: {combatants: {bo: {position: [2, 0]}}}}
  - {actor: ana, action: grab, target: bo, to: [1, 0], rolls: {ana.attack: 12}}
  - {actor: ana, action: strike, target: bo, never_offered: {bo: [somersault]},
     rolls: {ana.attack: 12}}
  - {actor: bo, action: somersault, to: [0, 0], refused: not_allowed}
---
title: "Success: being knocked down does not rule it out"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {somersault: 1}}}
steps:
  - {action: set_condition, target: bo, condition: prone}
  - {actor: ana, action: strike, target: bo,
     answers: {bo: [somersault]},
     rolls: {ana.attack: 12, bo.defense: 13},
     expect: {combatants: {bo: {hp: 30, position: [3, 0], is: [prone]}}}}
