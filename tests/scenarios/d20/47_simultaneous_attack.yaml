title: "Success: both blows land, for one attack, and only the defender may deflect"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {roll_with_impact: 1, automatic_parry: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {roll_with_impact: 1}, weapons: [{id: club, damage: 1d6, kind: blunt}]}}
steps:
  - {actor: ana, action: strike, target: bo,
     answers: {bo: [{action: simultaneous_attack, weapon: club}, roll_with_impact]},
     never_offered: {ana: [dodge, parry, automatic_parry, roll_with_impact]},
     rolls: {ana.attack: 12, bo.attack: 5, bo.deflection: 13, ana.damage: 4, bo.damage: 6},
     expect: {combatants: {ana: {hp: 24}, bo: {hp: 28, actions_left: 5}}}}
---
title: "Success: the blow lands even if its maker is felled"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 1,
      weapons: [{id: club, damage: 1d6, kind: blunt}]}}
steps:
  - {actor: ana, action: strike, target: bo,
     answers: {bo: [{action: simultaneous_attack, weapon: club}]},
     rolls: {ana.attack: 12, bo.attack: 5, ana.damage: 4, bo.damage: 6},
     expect: {combatants: {ana: {hp: 24}, bo: {is: [unconscious]}}}}
---
title: "Failure: the defender can miss, and is hit all the same"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [simultaneous_attack]},
     rolls: {ana.attack: 12, bo.attack: 4, ana.damage: 4},
     expect: {combatants: {ana: {hp: 30}, bo: {hp: 26}}}}
---
title: "Failure: an attacker with paired weapons parries with the other one"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      paired_weapons: true, weapons: [{id: sword, damage: 1d8, kind: edged}, {id: knife, damage: 1d4, kind: edged}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: sword,
     answers: {bo: [simultaneous_attack], ana: [{action: parry, weapon: knife}]},
     never_offered: {ana: [dodge]},
     rolls: {ana.attack: 12, bo.attack: 10, ana.defense: 11, ana.damage: 4},
     expect: {combatants: {ana: {hp: 30, actions_left: 4}, bo: {hp: 26}}}}
  - {actor: ana, action: strike, target: bo, weapon: sword,
     answers: {bo: [simultaneous_attack], ana: [parry]},
     rolls: {ana.attack: 12, bo.attack: 10, ana.defense: 10, ana.damage: 4, bo.damage: 2},
     expect: {combatants: {ana: {hp: 28}, bo: {hp: 22}}}}
---
title: "Restriction: not after attacking with both, and not without the proficiency"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      paired_weapons: true, damage_bonus: 1, weapons: [{id: sword, damage: 1d8, kind: edged}, {id: knife, damage: 1d4, kind: edged}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: sword, damage: 1d8, kind: edged}, {id: knife, damage: 1d4, kind: edged}]}}
steps:
  - {actor: ana, action: strike, target: bo, using: both_weapons,
     answers: {bo: [simultaneous_attack]}, never_offered: {ana: [parry]},
     rolls: {ana.attack: 12, bo.attack: 10, ana.damage: [8, 4], bo.damage: 2},
     expect: {combatants: {ana: {hp: 28}, bo: {hp: 17}}}}
  - {actor: bo, action: strike, target: ana, using: both_weapons, refused: not_allowed}
  - {actor: bo, action: strike, target: ana, weapon: sword, answers: {ana: [simultaneous_attack]},
     never_offered: {bo: [parry]},
     rolls: {bo.attack: 12, ana.attack: 12, ana.damage: 1, bo.damage: 1}}
---
title: "Restriction: the defender must be able to reach the attacker"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: bow, damage: 1d6, kind: arrow}]}}
  - {id: bo, position: [2, 0], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: bow,
     never_offered: {bo: [simultaneous_attack]}, rolls: {ana.attack: 12}}
