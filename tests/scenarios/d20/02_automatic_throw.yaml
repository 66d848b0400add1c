title: "Success: it adds the bonuses to throw and its own, throws the attacker, and is free"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {maintain_balance: 1}}}
  - {id: bo, sheet: {level: 10, attacks: 6, hp: 30,
      actions: {throw: 1, automatic_throw: 1}, bonuses: {throw: 1, automatic_throw: 2, parry: 9}, damage_bonus: 5}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [automatic_throw]},
     never_offered: {ana: [dodge]}, rolls: {ana.attack: 12, bo.defense: 10, bo.damage: 4},
     expect: {combatants: {ana: {hp: 24, position: [-1, 0], is: [prone]}, bo: {hp: 30, actions_left: 6}}}}
---
title: "Success: the one who is thrown may deflect, against the roll that threw them"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {maintain_balance: 1}}}
  - {id: bo, sheet: {level: 10, attacks: 6, hp: 30,
      actions: {throw: 1, automatic_throw: 1, critical_throw: 1}}}
steps:
  - {actor: ana, action: strike, target: bo,
     answers: {bo: [automatic_throw], ana: [maintain_balance]},
     rolls: {ana.attack: 12, bo.defense: 15, ana.deflection: 16, bo.damage: 4},
     expect: {combatants: {ana: {hp: 26, position: [-1, 0], not: [prone]}}}}
---
title: "Success: a natural roll in the critical range triples it"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 10, attacks: 6, hp: 30,
      actions: {throw: 1, automatic_throw: 1, critical_throw: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [automatic_throw]},
     rolls: {ana.attack: 12, bo.defense: 20, bo.damage: 4},
     expect: {combatants: {ana: {hp: 18}}}}
---
title: "Failure: full damage, and no deflection"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 10, attacks: 6, hp: 30,
      actions: {throw: 1, automatic_throw: 1, roll_with_impact: 1}, bonuses: {throw: 1, automatic_throw: 2}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [automatic_throw]},
     never_offered: {bo: [roll_with_impact]},
     rolls: {ana.attack: 12, bo.defense: 9, ana.damage: 4},
     expect: {combatants: {bo: {hp: 26}, ana: {not: [prone]}}}}
---
title: "Restriction: the attacker must be light enough to lift"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, weight: 201}}
  - {id: bo, sheet: {level: 10, attacks: 6, hp: 30, actions: {throw: 1, automatic_throw: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, never_offered: {bo: [automatic_throw]},
     rolls: {ana.attack: 12}}
---
title: "Restriction: it stands in for a parry, so not from behind, nor against a tackle or a shot"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {tackle: 1}, weapons: [{id: pistol, damage: 2d6, kind: bullet}]}}
  - {id: bo, sheet: {level: 10, attacks: 6, hp: 30, actions: {throw: 1, automatic_throw: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, situation: [behind],
     never_offered: {bo: [automatic_throw]}, rolls: {ana.attack: 12, ana.damage: 1}}
  - {actor: ana, action: strike, target: bo, weapon: pistol,
     never_offered: {bo: [automatic_throw]}, rolls: {ana.attack: 12, ana.damage: 2}}
  - {actor: ana, action: tackle, target: bo, never_offered: {bo: [automatic_throw]},
     rolls: {ana.attack: 12, ana.damage: 1}}
