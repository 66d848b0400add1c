title: "Success: a dodge, then a snap kick, for one attack"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {reverse_turning_kick: 1}, advanced_attacks: [snap_kick], bonuses: {dodge: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [reverse_turning_kick]},
     rolls: {ana.attack: 12, bo.defense: 12, bo.attack: 5, bo.damage: 6},
     expect: {combatants: {ana: {hp: 24}, bo: {hp: 30, actions_left: 5, not: [prone]}}}}
---
title: "Failure: a failed dodge means no kick and no deflection"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {reverse_turning_kick: 1, roll_with_impact: 1}, advanced_attacks: [snap_kick]}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [reverse_turning_kick]},
     never_offered: {bo: [roll_with_impact]},
     rolls: {ana.attack: 12, bo.defense: 12, ana.damage: 4, bo.attack: 20},
     expect: {combatants: {ana: {hp: 30}, bo: {hp: 26}}}}
---
title: "Restriction: the kick must reach the attacker"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: bow, damage: 1d6, kind: arrow}]}}
  - {id: bo, position: [2, 0], sheet: {level: 6, attacks: 6, hp: 30,
      actions: {reverse_turning_kick: 1}, advanced_attacks: [snap_kick]}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: bow,
     never_offered: {bo: [reverse_turning_kick]}, rolls: {ana.attack: 12}}
---
title: "Restriction: a counter-attack can be countered, up to the length of the chain"
ruleset: d20
options: {turns: free, counter_chain: 2}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {reverse_turning_kick: 1}, advanced_attacks: [snap_kick]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {reverse_turning_kick: 1}, advanced_attacks: [snap_kick]}}
steps:
  - {actor: ana, action: strike, target: bo,
     answers: {bo: [reverse_turning_kick, dodge], ana: [reverse_turning_kick]},
     rolls: {ana.attack: [10, 10], bo.defense: [11, 10], bo.attack: 10, ana.defense: 11, ana.damage: 4},
     expect: {combatants: {bo: {hp: 26, actions_left: 4}, ana: {hp: 30, actions_left: 4}}}}
---
title: "Restriction: with a chain of one, a counter-attack cannot be countered"
ruleset: d20
options: {turns: free, counter_chain: 1}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {reverse_turning_kick: 1}, advanced_attacks: [snap_kick]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {reverse_turning_kick: 1}, advanced_attacks: [snap_kick]}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [reverse_turning_kick]},
     never_offered: {ana: [reverse_turning_kick, simultaneous_attack]},
     rolls: {ana.attack: 10, bo.defense: 11, bo.attack: 10, bo.damage: 2},
     expect: {combatants: {ana: {hp: 28}}}}
