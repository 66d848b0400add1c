title: "Success: it uses its own bonus, lasts until it is released, and ends at grappling range"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {hold: 1}, bonuses: {hold: 2}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: hold, target: bo, part: body, rolls: {ana.attack: 3},
     expect: {combatants: {ana: {not: [prone]}, bo: {not: [prone]}}, holds: [{holder: ana, held: bo, state: held, part: body}]}}
  - {actor: ana, action: pass}
  - {action: end_round,
     expect: {combatants: {bo: {is: [held]}}}}
  - {actor: ana, action: release, target: bo,
     expect: {combatants: {ana: {position: [1, 0], conditions: []}, bo: {position: [1, 0], conditions: []}}}}
---
title: "Success: an arm hold allows a disarm, at +4"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {hold: 1, disarm: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: sword, damage: 1d8, kind: edged}]}}
steps:
  - {actor: ana, action: hold, target: bo, part: arm, rolls: {ana.attack: 12}}
  - {actor: ana, action: disarm, target: bo, item: sword, never_offered: {bo: [dodge, parry]},
     rolls: {ana.attack: 1},
     expect: {combatants: {ana: {holding: [sword]}, bo: {holding: [], is: [held]}}}}
---
title: "Success: a leg hold puts the victim on the ground, and the holder stands for free"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {hold: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {action: set_condition, target: ana, condition: prone}
  - {actor: ana, action: hold, target: bo, part: leg, rolls: {ana.attack: 12},
     expect: {combatants: {bo: {is: [prone]}, ana: {is: [kneeling]}}}}
  - {actor: bo, action: stand, refused: not_allowed}
  - {actor: ana, action: release, target: bo,
     expect: {combatants: {bo: {conditions: [prone]}, ana: {conditions: [], actions_left: 5}}}}
---
title: "Success: a body hold on the ground leaves both prone"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {hold: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30, actions: {hold: 1}}}
  - {id: di, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: hold, target: bo, part: body, using: ground, rolls: {ana.attack: 12}}
  - {actor: ana, action: stand, refused: not_allowed}
  - {actor: ana, action: release, target: bo,
     expect: {combatants: {ana: {is: [prone]}, bo: {is: [prone]}}}}
  - {action: set_condition, target: di, condition: prone}
  - {actor: cy, action: hold, target: di, part: body, rolls: {cy.attack: 12},
     expect: {combatants: {cy: {is: [prone]}}}}
---
title: "Success: a neck hold allows a choke, which must hit but cannot be defended, and the hold goes on"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {hold: 1, choke: 1}}}
  - {id: bo, team: blue, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, team: blue, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: hold, target: bo, part: neck, rolls: {ana.attack: 12}}
  - {actor: ana, action: choke, target: bo, rolls: {ana.attack: 4},
     expect: {holds: [{state: held, part: neck}]}}
  - {actor: ana, action: choke, target: bo, never_offered: {bo: [dodge], cy: [parry]},
     rolls: {ana.attack: 5},
     expect: {holds: [{state: choked, part: neck}]}}
  - {actor: bo, action: strike, target: ana, refused: not_allowed}
  - {actor: ana, action: maintain, target: bo, rolls: {ana.damage: 3},
     expect: {combatants: {bo: {hp: 27}}}}
  - {actor: bo, action: break_free, target: ana, using: pp,
     rolls: {bo.contest: 11, ana.contest: 10},
     expect: {holds: []}}
---
title: "Failure: it misses under 5, and it can be dodged"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {hold: 1}, bonuses: {strike: 5}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: hold, target: bo, part: arm, rolls: {ana.attack: 4},
     expect: {holds: []}}
  - {actor: ana, action: hold, target: bo, part: arm, answers: {bo: [dodge]},
     rolls: {ana.attack: 10, bo.defense: 11},
     expect: {holds: []}}
---
title: "Failure: the victim breaks free by PP or Escape Artist, but not PS"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {hold: 1}, pp: 12}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, escape_artist: 30}}
steps:
  - {actor: ana, action: hold, target: bo, part: arm, rolls: {ana.attack: 12}}
  - {actor: bo, action: break_free, target: ana, using: ps, refused: not_allowed}
  - {actor: bo, action: break_free, target: ana, using: pp,
     rolls: {bo.contest: 12, ana.contest: 10},
     expect: {combatants: {bo: {is: [held], actions_left: 5}}}}
  - {actor: bo, action: break_free, target: ana, using: pp,
     rolls: {bo.contest: 13, ana.contest: 10},
     expect: {holds: []}}
  - {actor: ana, action: hold, target: bo, part: arm, rolls: {ana.attack: 12}}
  - {actor: bo, action: break_free, target: ana, using: escape_artist, rolls: {bo.check: 30},
     expect: {holds: []}}
---
title: "Restriction: neither can attack, defend, deflect or move"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {hold: 1, roll_with_impact: 1, choke: 1, disarm: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {roll_with_impact: 1}, weapons: [{id: sword, damage: 1d8, kind: edged}]}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: hold, target: bo, part: body, rolls: {ana.attack: 12}}
  - {actor: ana, action: strike, target: bo, refused: not_allowed}
  - {actor: ana, action: choke, target: bo, refused: not_allowed}
  - {actor: ana, action: disarm, target: bo, item: sword, refused: not_allowed}
  - {actor: bo, action: strike, target: ana, refused: not_allowed}
  - {actor: ana, action: move, pace: shuffle, to: [0, 0], refused: not_allowed}
  - {actor: bo, action: move, pace: shuffle, to: [0, 0], refused: not_allowed}
  - {actor: cy, action: strike, target: ana,
     never_offered: {ana: [dodge, parry, roll_with_impact]}, rolls: {cy.attack: 12}}
  - {actor: cy, action: strike, target: bo, never_offered: {bo: [dodge, parry, roll_with_impact]},
     rolls: {cy.attack: 12}}
---
title: "Restriction: it takes one of four parts, and a follow-up is only for the one who is held"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {hold: 1, choke: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: hold, target: bo, part: wrist, refused: not_allowed}
  - {actor: ana, action: hold, target: bo, part: arm, using: ground, refused: not_allowed}
  - {actor: ana, action: hold, target: bo, part: neck, rolls: {ana.attack: 12}}
  - {actor: ana, action: choke, target: cy, refused: not_allowed}
---
title: "Success: one who is held loses their own hold"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {hold: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {choke: 1}}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: bo, action: choke, target: cy, rolls: {bo.attack: 12}}
  - {actor: ana, action: hold, target: bo, part: arm, rolls: {ana.attack: 12},
     expect: {holds: [{holder: ana, held: bo}]}}
