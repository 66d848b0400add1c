title: "Success: a dodge, then a kick, for one attack, and the kicker ends prone"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {drop_kick: 1}, advanced_attacks: [crescent_kick], bonuses: {dodge: 1, strike: 2}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [drop_kick]},
     rolls: {ana.attack: 12, bo.defense: 12, bo.attack: 3, bo.damage: 9},
     expect: {combatants: {ana: {hp: 21}, bo: {hp: 30, actions_left: 5, is: [prone]}}}}
---
title: "Failure: a failed dodge means no kick and no deflection, and prone all the same"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {drop_kick: 1, roll_with_impact: 1}, advanced_attacks: [snap_kick]}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [drop_kick]},
     never_offered: {bo: [roll_with_impact]},
     rolls: {ana.attack: 12, bo.defense: 12, ana.damage: 4, bo.attack: 20},
     expect: {combatants: {ana: {hp: 30}, bo: {hp: 26, is: [prone]}}}}
---
title: "Failure: the kick can be defended"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {drop_kick: 1}, advanced_attacks: [snap_kick]}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [drop_kick], ana: [parry]},
     rolls: {ana.attack: 12, bo.defense: 13, bo.attack: 10, ana.defense: 11},
     expect: {combatants: {ana: {hp: 30}, bo: {hp: 30, is: [prone]}}}}
---
title: "Restriction: the kick must reach the attacker"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, position: [1, 0], sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {drop_kick: 1}, advanced_attacks: [crescent_kick]}}
steps:
  - {actor: ana, action: strike, target: bo, never_offered: {bo: [drop_kick]},
     rolls: {ana.attack: 12}}
