title: "Success: a failed save means 1d6 rounds unconscious, and the damage has no bonus"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {knockout: 2}, damage_bonus: 4}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: sword, damage: 1d8, kind: edged}]}}
steps:
  - {actor: ana, action: strike, target: bo, declare: knockout,
     rolls: {ana.attack: 19, ana.damage: 3, bo.pain: 13, ana.duration: 2},
     expect: {combatants: {bo: {hp: 27, is: [unconscious, prone], holding: []}, ana: {actions_left: 5}}}}
  - {action: end_round,
     expect: {combatants: {bo: {is: [unconscious]}}}}
  - {action: end_round,
     expect: {combatants: {bo: {conditions: [prone]}}}}
---
title: "Success: the dazed cannot attack or deflect, defend at -4, and may still move"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {knockout: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {roll_with_impact: 1}, bonuses: {save_vs_pain: 2}}}
steps:
  - {actor: ana, action: strike, target: bo, declare: knockout,
     rolls: {ana.attack: 20, ana.damage: 1, bo.pain: 12, ana.duration: 4},
     expect: {combatants: {bo: {conditions: [stunned]}}}}
  - {actor: bo, action: strike, target: ana, refused: not_allowed}
  - {actor: ana, action: strike, target: bo, answers: {bo: [dodge]},
     never_offered: {bo: [roll_with_impact, simultaneous_attack]},
     rolls: {ana.attack: 10, bo.defense: 14, ana.damage: 1},
     expect: {combatants: {bo: {hp: 28}}}}
  - {actor: ana, action: strike, target: bo, answers: {bo: [dodge]},
     rolls: {ana.attack: 10, bo.defense: 15},
     expect: {combatants: {bo: {hp: 28}}}}
  - {actor: bo, action: move, pace: cautious, to: [3, 0],
     expect: {combatants: {bo: {position: [3, 0]}}}}
---
title: "Success: rolling with it halves the damage, but the save still comes"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {knockout: 3}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {roll_with_impact: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, declare: knockout, answers: {bo: [roll_with_impact]},
     rolls: {ana.attack: 18, bo.deflection: 19, ana.damage: 4, bo.pain: 1},
     expect: {combatants: {bo: {hp: 28, is: [unconscious]}}}}
---
title: "Failure: ordinary damage, with no bonus; undeclared, it does not happen"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {knockout: 2}, damage_bonus: 4, bonuses: {strike: 5}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, declare: knockout,
     rolls: {ana.attack: 18, ana.damage: 3, bo.pain: 1},
     expect: {combatants: {bo: {hp: 27, conditions: []}}}}
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 20, ana.damage: 3, bo.pain: 1},
     expect: {combatants: {bo: {hp: 20, conditions: []}}}}
---
title: "Restriction: it works with a hand weapon, but not a ranged one"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {knockout: 1}, weapons: [{id: club, damage: 1d6, kind: blunt}, {id: stone, damage: 1d4, kind: thrown}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: stone, declare: knockout,
     refused: not_allowed}
  - {actor: ana, action: strike, target: bo, weapon: club, declare: knockout,
     rolls: {ana.attack: 20, ana.damage: 1, bo.pain: 1},
     expect: {combatants: {bo: {is: [unconscious]}}}}
---
title: "Restriction: level 12 allows it six times"
ruleset: d20
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 30, actions: {knockout: 7}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
refused: invalid
