title: "Success: 1d6 and half the damage bonus, and the target lies at long melee range"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {throw: 1}, bonuses: {throw: 2}, damage_bonus: 5}}
  - {id: bo, position: [0, 1], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: throw, target: bo, rolls: {ana.attack: 3, ana.damage: 6},
     expect: {combatants: {bo: {hp: 22, position: [0, 2], is: [prone]}, ana: {position: [0, 0]}}}}
---
title: "Success: a throw ends a grapple"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {throw: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: grab, target: bo, rolls: {ana.attack: 12}}
  - {actor: ana, action: throw, target: bo, rolls: {ana.attack: 2, ana.damage: 1},
     expect: {combatants: {bo: {position: [3, 0]}}, holds: []}}
---
title: "Success: the thrown body hits another for 1d4 and 1 for each 100 lb, and knocks them down"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {throw: 1}, ps: 15, damage_bonus: 2, bonuses: {strike: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, weight: 299}}
  - {id: cy, position: [0, 2], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: throw, target: bo, into: cy,
     rolls: {ana.attack: [12, 4], ana.damage: [5, 3]},
     expect: {combatants: {bo: {hp: 24, position: [0, 2], is: [prone]}, cy: {hp: 25, is: [prone]}}}}
---
title: "Success: both may deflect, each against the roll that hit them"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {throw: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {roll_with_impact: 1}}}
  - {id: cy, position: [2, 0], sheet: {level: 6, attacks: 6, hp: 30,
      actions: {maintain_balance: 1}}}
steps:
  - {actor: ana, action: throw, target: bo, into: cy,
     answers: {bo: [roll_with_impact], cy: [maintain_balance]},
     rolls: {ana.attack: [15, 6], bo.deflection: 16, cy.deflection: 7, ana.damage: [6, 2]},
     expect: {combatants: {bo: {hp: 27}, cy: {hp: 27, not: [prone]}}}}
---
title: "Success: a strike roll puts the body on a chosen square, or before an obstacle"
ruleset: d20
options: {turns: free, obstacles: [[-2, 0]]}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {throw: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: throw, target: bo, onto: [0, -2],
     rolls: {ana.attack: [12, 5], ana.damage: 1},
     expect: {combatants: {bo: {position: [0, -2]}}}}
  - {actor: ana, action: throw, target: cy, onto: [-2, 0],
     rolls: {ana.attack: [12, 5], ana.damage: 1},
     expect: {combatants: {cy: {position: [-1, 0]}}}}
---
title: "Failure: it misses under 5, and it can be dodged"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {throw: 1}, bonuses: {strike: 5}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: throw, target: bo, rolls: {ana.attack: 4},
     expect: {combatants: {bo: {hp: 30, position: [1, 0]}}}}
  - {actor: ana, action: throw, target: bo, answers: {bo: [dodge]},
     rolls: {ana.attack: 10, bo.defense: 11},
     expect: {combatants: {bo: {hp: 30, position: [1, 0], not: [prone]}}}}
---
title: "Failure: a missed aim is still a throw"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {throw: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, position: [0, 2], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: throw, target: bo, into: cy, rolls: {ana.attack: [12, 4], ana.damage: 5},
     expect: {combatants: {bo: {hp: 25, position: [2, 0]}, cy: {hp: 30, not: [prone]}}}}
---
title: "Failure: the second combatant may defend"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {throw: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, position: [0, 2], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: throw, target: bo, into: cy, answers: {cy: [dodge]},
     rolls: {ana.attack: [12, 10], cy.defense: 11, ana.damage: 5},
     expect: {combatants: {bo: {hp: 25}, cy: {hp: 30, not: [prone]}}}}
---
title: "Restriction: it cannot be parried, and lifts 20 lb for each point of PS"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {throw: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, weight: 200}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30, weight: 201}}
steps:
  - {actor: ana, action: throw, target: cy, refused: not_allowed}
  - {actor: ana, action: throw, target: bo, never_offered: {bo: [parry]},
     rolls: {ana.attack: 12, ana.damage: 1},
     expect: {combatants: {bo: {is: [prone]}}}}
---
title: "Restriction: the aim is another combatant or a square, within long melee range"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {throw: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, position: [3, 0], sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: di, position: [2, 0], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: throw, target: bo, into: cy, refused: not_allowed}
  - {actor: ana, action: throw, target: bo, into: bo, refused: not_allowed}
  - {actor: ana, action: throw, target: bo, into: ana, refused: not_allowed}
  - {actor: ana, action: throw, target: bo, onto: [3, 0], refused: not_allowed}
  - {actor: ana, action: throw, target: bo, into: di, onto: [2, 0], refused: not_allowed}
---
title: "Restriction: the one who is thrown cannot parry for the friend they are thrown at"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {throw: 1}}}
  - {id: bo, team: blue, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, team: blue, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: throw, target: bo, into: cy, never_offered: {bo: [parry]},
     rolls: {ana.attack: [12, 12], ana.damage: [1, 1]},
     expect: {combatants: {cy: {hp: 28}}}}
