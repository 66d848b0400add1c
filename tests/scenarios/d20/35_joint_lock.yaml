title: "Success: a finger lock has +2, and breaking free costs 1d4 hit points and a save"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {hold: 1, joint_lock: 1}, bonuses: {joint_lock: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      sdc: 10, weapons: [{id: sword, damage: 1d8, kind: edged}]}}
steps:
  - {actor: ana, action: joint_lock, target: bo, part: finger, rolls: {ana.attack: 2},
     expect: {holds: [{holder: ana, held: bo, state: locked, part: finger}]}}
  - {actor: bo, action: break_free, target: ana, using: pp,
     rolls: {bo.contest: 11, ana.contest: 10, bo.damage: 5}, refused: invalid}
  - {actor: bo, action: break_free, target: ana, using: pp,
     rolls: {bo.contest: 11, ana.contest: 10, bo.damage: 4, bo.pain: 14},
     expect: {combatants: {bo: {sdc: 10, hp: 26, holding: [sword], conditions: [], position: [1, 0]}, ana: {position: [1, 0]}}}}
---
title: "Success: breaking out of a wrist lock costs 1d6, and what the hand held"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {hold: 1, joint_lock: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: sword, damage: 1d8, kind: edged}, {id: knife, damage: 1d4, kind: edged}]}}
steps:
  - {actor: ana, action: joint_lock, target: bo, part: wrist, rolls: {ana.attack: 5}}
  - {actor: bo, action: break_free, target: ana,
     rolls: {bo.contest: 11, ana.contest: 10, bo.damage: 6, bo.pain: 14},
     expect: {combatants: {bo: {hp: 24, holding: [knife], conditions: []}}}}
  - {actor: ana, action: joint_lock, target: bo, part: wrist, rolls: {ana.attack: 5}}
  - {actor: bo, action: break_free, target: ana,
     rolls: {bo.contest: 11, ana.contest: 10, bo.damage: 1, bo.pain: 13, ana.duration: 1},
     expect: {combatants: {bo: {is: [unconscious]}}}}
  - {action: end_round,
     expect: {combatants: {bo: {not: [unconscious]}}}}
---
title: "Success: breaking out of an elbow lock costs 1d8, and the save is at -4"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {hold: 1, joint_lock: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: sword, damage: 1d8, kind: edged}]}}
steps:
  - {actor: ana, action: joint_lock, target: bo, part: elbow, rolls: {ana.attack: 5}}
  - {actor: bo, action: break_free, target: ana,
     rolls: {bo.contest: 11, ana.contest: 10, bo.damage: 8, bo.pain: 18},
     expect: {combatants: {bo: {hp: 22, holding: [], conditions: []}}}}
  - {actor: ana, action: joint_lock, target: bo, part: elbow, rolls: {ana.attack: 5}}
  - {actor: bo, action: break_free, target: ana,
     rolls: {bo.contest: 11, ana.contest: 10, bo.damage: 1, bo.pain: 17},
     expect: {combatants: {bo: {is: [unconscious]}}}}
---
title: "Success: with a one-handed lock the holder attacks the victim at +2, and defends at -4"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {hold: 1, joint_lock: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: joint_lock, target: bo, part: wrist, rolls: {ana.attack: 12}}
  - {actor: ana, action: strike, target: bo, never_offered: {bo: [dodge, parry]},
     rolls: {ana.attack: 3, ana.damage: 2},
     expect: {combatants: {bo: {hp: 28}}}}
  - {actor: ana, action: strike, target: cy, rolls: {ana.attack: 4},
     expect: {combatants: {cy: {hp: 30}}}}
  - {actor: cy, action: strike, target: ana, answers: {ana: [parry]},
     rolls: {cy.attack: 10, ana.defense: 14, cy.damage: 1},
     expect: {combatants: {ana: {hp: 29}}}}
  - {actor: cy, action: strike, target: ana, answers: {ana: [parry]},
     rolls: {cy.attack: 10, ana.defense: 15},
     expect: {combatants: {ana: {hp: 29}}}}
---
title: "Failure: it misses under 5, it can be dodged, and only the finger has a bonus"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {hold: 1, joint_lock: 1}, bonuses: {hold: 5, strike: 5}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: joint_lock, target: bo, part: wrist, rolls: {ana.attack: 4},
     expect: {holds: []}}
  - {actor: ana, action: joint_lock, target: bo, part: finger, rolls: {ana.attack: 2},
     expect: {holds: []}}
  - {actor: ana, action: joint_lock, target: bo, part: elbow, answers: {bo: [dodge]},
     rolls: {ana.attack: 10, bo.defense: 11},
     expect: {holds: []}}
---
title: "Failure: a failed escape, or a release, breaks nothing"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {hold: 1, joint_lock: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: joint_lock, target: bo, part: elbow, rolls: {ana.attack: 12}}
  - {actor: bo, action: break_free, target: ana, using: ps, refused: not_allowed}
  - {actor: bo, action: break_free, target: ana, using: pp,
     rolls: {bo.contest: 10, ana.contest: 10},
     expect: {combatants: {bo: {hp: 30, is: [locked]}}}}
  - {actor: ana, action: release, target: bo,
     expect: {combatants: {bo: {hp: 30}}, holds: []}}
---
title: "Restriction: a one-handed lock allows no two-handed attack, no deflection and no move"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {hold: 1, joint_lock: 1, choke: 1, roll_with_impact: 1}, weapons: [{id: staff, damage: 1d6, hands: 2}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: joint_lock, target: bo, part: finger, rolls: {ana.attack: 12}}
  - {actor: ana, action: strike, target: bo, weapon: staff, refused: not_allowed}
  - {actor: ana, action: choke, target: bo, refused: not_allowed}
  - {actor: ana, action: move, pace: shuffle, to: [0, 0], refused: not_allowed}
  - {actor: bo, action: strike, target: ana, refused: not_allowed}
  - {actor: cy, action: strike, target: ana, never_offered: {ana: [roll_with_impact]},
     rolls: {cy.attack: 12}}
---
title: "Restriction: an elbow lock takes both hands"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {hold: 1, joint_lock: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: joint_lock, target: bo, part: arm, refused: not_allowed}
  - {actor: ana, action: joint_lock, target: bo, part: elbow, rolls: {ana.attack: 12}}
  - {actor: ana, action: strike, target: bo, refused: not_allowed}
  - {actor: cy, action: strike, target: ana, never_offered: {ana: [dodge, parry]},
     rolls: {cy.attack: 12}}
