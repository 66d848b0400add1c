title: "Success: it takes the chosen lock, with the bonuses to joint lock and its own, for one attack"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 10, attacks: 6, hp: 30,
      actions: {hold: 1, joint_lock: 1, automatic_joint_lock: 1}, bonuses: {joint_lock: 1, automatic_joint_lock: 2}}}
steps:
  - {actor: ana, action: strike, target: bo,
     answers: {bo: [{action: automatic_joint_lock, part: elbow}]},
     rolls: {ana.attack: 12, bo.defense: 10},
     expect: {combatants: {bo: {hp: 30, actions_left: 5}}, holds: [{holder: bo, held: ana, state: locked, part: elbow}]}}
---
title: "Success: a finger lock has its +2 here too"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 10, attacks: 6, hp: 30,
      actions: {hold: 1, joint_lock: 1, automatic_joint_lock: 1}}}
steps:
  - {actor: ana, action: strike, target: bo,
     answers: {bo: [{action: automatic_joint_lock, part: finger}]},
     rolls: {ana.attack: 12, bo.defense: 11},
     expect: {holds: [{holder: bo, part: finger}]}}
---
title: "Failure: full damage, and no deflection"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 10, attacks: 6, hp: 30,
      actions: {hold: 1, joint_lock: 1, automatic_joint_lock: 1, roll_with_impact: 1}}}
steps:
  - {actor: ana, action: strike, target: bo,
     answers: {bo: [{action: automatic_joint_lock, part: wrist}]},
     never_offered: {bo: [roll_with_impact]},
     rolls: {ana.attack: 12, bo.defense: 12, ana.damage: 4},
     expect: {combatants: {bo: {hp: 26}}, holds: []}}
---
title: "Restriction: the attacker must be within melee range"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: pike, damage: 1d8, range: 2}]}}
  - {id: bo, position: [2, 0], sheet: {level: 10, attacks: 6, hp: 30,
      actions: {hold: 1, joint_lock: 1, automatic_joint_lock: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: pike,
     never_offered: {bo: [automatic_joint_lock]}, rolls: {ana.attack: 12, ana.damage: 5},
     expect: {combatants: {bo: {hp: 25}}}}
