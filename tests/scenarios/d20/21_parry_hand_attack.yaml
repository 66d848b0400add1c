title: "Success: a parry, then a hand attack that is defended at -3, for one attack"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {parry_hand_attack: 1}, advanced_attacks: [backhand, palm_strike], bonuses: {parry: 1}}}
steps:
  - {actor: ana, action: strike, target: bo,
     answers: {bo: [{action: parry_hand_attack, attack: palm_strike}], ana: [dodge]},
     rolls: {ana.attack: 12, bo.defense: 12, bo.attack: 10, ana.defense: 13, bo.damage: 6},
     expect: {combatants: {ana: {hp: 24}, bo: {hp: 30, actions_left: 5}}}}
---
title: "Failure: a defence that beats it by 4 stops the hand attack"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {parry_hand_attack: 1}, advanced_attacks: [backhand]}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [parry_hand_attack], ana: [dodge]},
     rolls: {ana.attack: 12, bo.defense: 13, bo.attack: 10, ana.defense: 14},
     expect: {combatants: {ana: {hp: 30}}}}
---
title: "Failure: a failed parry means no attack and no deflection"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {parry_hand_attack: 1, roll_with_impact: 1}, advanced_attacks: [backhand]}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [parry_hand_attack]},
     never_offered: {bo: [roll_with_impact]},
     rolls: {ana.attack: 12, bo.defense: 12, ana.damage: 4, bo.attack: 20},
     expect: {combatants: {ana: {hp: 30}, bo: {hp: 26}}}}
---
title: "Restriction: what prevents a parry prevents it, and the stunned cannot strike back"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: sword, damage: 1d8, kind: edged}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {parry_hand_attack: 1}, advanced_attacks: [backhand]}}
steps:
  - {actor: ana, action: strike, target: bo, situation: [behind],
     never_offered: {bo: [parry_hand_attack]}, rolls: {ana.attack: 12, ana.damage: 1}}
  - {actor: ana, action: strike, target: bo, weapon: sword,
     never_offered: {bo: [parry_hand_attack]}, rolls: {ana.attack: 12, ana.damage: 1}}
  - {action: set_condition, target: bo, condition: stunned}
  - {actor: ana, action: strike, target: bo, never_offered: {bo: [parry_hand_attack]},
     rolls: {ana.attack: 12, ana.damage: 1}}
