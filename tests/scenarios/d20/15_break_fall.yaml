title: "Success: no damage, for one attack; a knockdown still happens"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {tackle: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {roll_with_impact: 1, break_fall: 1}, bonuses: {break_fall: 2}}}
steps:
  - {actor: ana, action: tackle, target: bo, answers: {bo: [break_fall]},
     rolls: {ana.attack: 12, bo.deflection: 11},
     expect: {combatants: {bo: {hp: 30, actions_left: 5, is: [prone]}}}}
---
title: "Success: it stops a knockout"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {knockout: 3}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {roll_with_impact: 1, break_fall: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, declare: knockout, answers: {bo: [break_fall]},
     rolls: {ana.attack: 18, bo.deflection: 19, bo.pain: 1},
     expect: {combatants: {bo: {hp: 30, conditions: []}}}}
---
title: "Success: it works on a fall, at 14"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {roll_with_impact: 1, break_fall: 1}}}
steps:
  - {action: damage, target: bo, amount: 9, type: fall, answers: {bo: [break_fall]},
     rolls: {bo.deflection: 14},
     expect: {combatants: {bo: {hp: 30}}}}
  - {action: damage, target: bo, amount: 9, type: fall, answers: {bo: [break_fall]},
     rolls: {bo.deflection: 13},
     expect: {combatants: {bo: {hp: 26}}}}
---
title: "Failure: the knockout goes on to its save"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {knockout: 3}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {roll_with_impact: 1, break_fall: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, declare: knockout, answers: {bo: [break_fall]},
     rolls: {ana.attack: 18, bo.deflection: 18, ana.damage: 4, bo.pain: 14, ana.duration: 1},
     expect: {combatants: {bo: {hp: 28, is: [stunned]}}}}
---
title: "Failure: half damage, and the bonus to roll with impact does not count"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {roll_with_impact: 1, break_fall: 1}, bonuses: {roll_with_impact: 5}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [break_fall]},
     rolls: {ana.attack: 12, bo.deflection: 12, ana.damage: 3},
     expect: {combatants: {bo: {hp: 29, actions_left: 5}}}}
---
title: "Restriction: not against a bullet, and only one deflection for each attack"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: pistol, damage: 2d6, kind: bullet}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {roll_with_impact: 1, break_fall: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: pistol, never_offered: {bo: [break_fall]},
     rolls: {ana.attack: 12, ana.damage: 4},
     expect: {combatants: {bo: {hp: 26}}}}
  - {actor: ana, action: strike, target: bo, answers: {bo: [roll_with_impact]},
     rolls: {ana.attack: 12, bo.deflection: 2, ana.damage: 4},
     expect: {combatants: {bo: {hp: 22, actions_left: 6}}}}
