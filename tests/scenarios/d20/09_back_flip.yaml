title: "Success: as a defence it adds the bonuses to dodge and its own, and ends at long melee range"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {back_flip: 1}, bonuses: {dodge: 1, back_flip: 2}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [back_flip]},
     rolls: {ana.attack: 12, bo.defense: 10},
     expect: {combatants: {bo: {hp: 30, position: [2, 0], actions_left: 5, not: [prone]}}}}
---
title: "Success: from grappling range it also ends at long melee range"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, position: [0, 0], sheet: {level: 6, attacks: 6, hp: 30, actions: {back_flip: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [back_flip]},
     rolls: {ana.attack: 12, bo.defense: 13},
     expect: {combatants: {bo: {position: [2, 0]}}}}
---
title: "Success: as a move it goes as far as a cautious move, and gives +4 to defences until the next turn"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: bow, damage: 1d6, kind: arrow}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {back_flip: 1}}}
steps:
  - {actor: bo, action: back_flip, to: [7, 0], refused: not_allowed}
  - {actor: bo, action: back_flip, to: [6, 0],
     expect: {combatants: {bo: {position: [6, 0], actions_left: 5}}}}
  - {actor: ana, action: strike, target: bo, weapon: bow, answers: {bo: [dodge]},
     rolls: {ana.attack: 12, bo.defense: 9},
     expect: {combatants: {bo: {hp: 30}}}}
  - {actor: ana, action: strike, target: bo, weapon: bow, answers: {bo: [dodge]},
     rolls: {ana.attack: 12, bo.defense: 8, ana.damage: 1},
     expect: {combatants: {bo: {hp: 29}}}}
  - {actor: bo, action: pass}
  - {actor: ana, action: strike, target: bo, weapon: bow, answers: {bo: [dodge]},
     rolls: {ana.attack: 12, bo.defense: 12, ana.damage: 1},
     expect: {combatants: {bo: {hp: 28}}}}
---
title: "Failure: hit, with no deflection, and knocked down on the spot"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {back_flip: 1, roll_with_impact: 1, maintain_balance: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [back_flip]},
     never_offered: {bo: [roll_with_impact, maintain_balance]},
     rolls: {ana.attack: 12, bo.defense: 12, ana.damage: 4},
     expect: {combatants: {bo: {hp: 26, position: [1, 0], is: [prone]}}}}
---
title: "Restriction: not in a grapple, no move from the ground, and not without the entry"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {back_flip: 1}}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30, actions: {back_flip: 1}}}
steps:
  - {actor: ana, action: back_flip, to: [0, 1], refused: not_allowed}
  - {actor: ana, action: grab, target: bo, rolls: {ana.attack: 12}}
  - {actor: ana, action: strike, target: bo, never_offered: {bo: [back_flip]},
     rolls: {ana.attack: 12}}
  - {actor: bo, action: back_flip, to: [3, 0], refused: not_allowed}
  - {action: set_condition, target: cy, condition: prone}
  - {actor: cy, action: back_flip, to: [3, 0], refused: not_allowed}
---
title: "Success: from the ground, it ends on one's feet"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {back_flip: 1}}}
steps:
  - {action: set_condition, target: bo, condition: prone}
  - {actor: ana, action: strike, target: bo,
     answers: {bo: [back_flip]},
     rolls: {ana.attack: 12, bo.defense: 13},
     expect: {combatants: {bo: {hp: 30, position: [2, 0], not: [prone], actions_left: 5}}}}
