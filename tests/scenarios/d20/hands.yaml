title: A grab uses an empty hand, and the weapon in the other can still strike
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, weapons: [{id: sword, damage: 1d8, kind: edged}]}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: grab, target: bo, rolls: {ana.attack: 12},
     expect: {combatants: {ana: {holding: [sword]}}}}
  - {actor: ana, action: strike, target: bo, weapon: sword, rolls: {ana.attack: 12, ana.damage: 5},
     expect: {combatants: {bo: {hp: 35}}}}
---
title: With both hands full, a grab drops what the off hand has, and that hand picks nothing up
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, weapons: [{id: sword, damage: 1d8, kind: edged}, {id: knife, damage: 1d4, kind: edged}]}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: grab, target: bo, rolls: {ana.attack: 12},
     expect: {combatants: {ana: {holding: [sword]}}, ground: [{item: knife, position: [1, 0]}]}}
  - {actor: ana, action: pick_up, item: knife, refused: not_allowed}
---
title: A hold with both hands drops both weapons, and one that misses drops none
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {hold: 1}, weapons: [{id: sword, damage: 1d8, kind: edged}, {id: knife, damage: 1d4, kind: edged}]}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: hold, target: bo, rolls: {ana.attack: 4},
     expect: {combatants: {ana: {holding: [sword, knife]}}}}
  - {actor: ana, action: hold, target: bo, rolls: {ana.attack: 12},
     expect: {combatants: {ana: {holding: []}}}}
---
title: The hand of a grapple joins in a hold on the same victim, and on nobody else
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {hold: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: cy, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: grab, target: bo, rolls: {ana.attack: 12}}
  - {actor: ana, action: hold, target: cy, refused: not_allowed}
  - {actor: ana, action: hold, target: bo, rolls: {ana.attack: 12},
     expect: {holds: [{held: bo, state: held}]}}
---
title: Two hands grab two, and no third
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: cy, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: di, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: grab, target: bo, rolls: {ana.attack: 12}}
  - {actor: ana, action: grab, target: cy, rolls: {ana.attack: 12},
     expect: {holds: [{held: bo}, {held: cy}]}}
  - {actor: ana, action: grab, target: di, refused: not_allowed}
  - {actor: ana, action: strike, target: bo, attack: punch, refused: not_allowed}
  - {actor: ana, action: strike, target: bo, attack: knee, rolls: {ana.attack: 12, ana.damage: 2},
     expect: {combatants: {bo: {hp: 38}}}}
---
title: A secured weapon on a hand that holds someone is of no use until the hold ends
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {hold: 1, joint_lock: 1}, weapons: [{id: claw, damage: 1d4, secured: true}, {id: hook, damage: 1d4, secured: true}]}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: joint_lock, target: bo, rolls: {ana.attack: 12},
     expect: {combatants: {ana: {holding: [claw, hook]}}}}
  - {actor: ana, action: strike, target: bo, weapon: hook, refused: not_allowed}
  - {actor: ana, action: strike, target: bo, weapon: claw, rolls: {ana.attack: 12, ana.damage: 1},
     expect: {combatants: {bo: {hp: 39}}}}
  - {actor: ana, action: release, target: bo}
  - {actor: ana, action: strike, target: bo, weapon: hook, rolls: {ana.attack: 12, ana.damage: 1},
     expect: {combatants: {bo: {hp: 38}}}}
---
title: Whoever chokes with both hands can dodge, and cannot parry
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {choke: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: choke, target: bo, rolls: {ana.attack: 12}}
  - {actor: bo, action: strike, target: ana, never_offered: {ana: [parry]}, answers: {ana: [dodge]}, rolls: {bo.attack: 12, ana.defense: 17},
     expect: {combatants: {ana: {hp: 40}}}}
---
title: A third arm parries during a choke, and takes no second hold
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, arms: 3, actions: {choke: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: cy, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: choke, target: bo, rolls: {ana.attack: 12}}
  - {actor: bo, action: strike, target: ana, answers: {ana: [parry]}, rolls: {bo.attack: 12, ana.defense: 17},
     expect: {combatants: {ana: {hp: 40}}}}
  - {actor: ana, action: choke, target: cy, refused: not_allowed}
---
title: Four arms choke two, each with a count of its own, and strike nobody
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, arms: 4, actions: {choke: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40, pe: 2}}
  - {id: cy, sheet: {level: 12, attacks: 6, hp: 40, pe: 2}}
steps:
  - {actor: ana, action: choke, target: bo, rolls: {ana.attack: 12}}
  - {actor: ana, action: strike, target: cy, refused: not_allowed}
  - {actor: ana, action: choke, target: cy, rolls: {ana.attack: 12}}
  - {actor: ana, action: maintain, target: bo, rolls: {ana.damage: 1, bo.pain: 1}}
  - {actor: ana, action: maintain, target: cy, rolls: {ana.damage: 1, cy.pain: 1},
     expect: {combatants: {cy: {not: [unconscious]}}}}
  - {actor: ana, action: maintain, target: bo, rolls: {ana.damage: 1, bo.pain: 1},
     expect: {combatants: {bo: {is: [unconscious]}}}}
---
title: A two-handed weapon needs two empty hands, to be picked up or taken away
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {disarm: 1}, weapons: [{id: sword, damage: 1d8, kind: edged}]}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40, weapons: [{id: maul, damage: 2d6, hands: 2}]}}
steps:
  - {actor: ana, action: disarm, target: bo, item: maul, rolls: {ana.attack: 12},
     expect: {combatants: {ana: {holding: [sword]}, bo: {holding: []}}}}
  - {actor: ana, action: pick_up, item: maul, refused: not_allowed}
  - {actor: ana, action: drop, item: sword}
  - {actor: ana, action: pick_up, item: maul,
     expect: {combatants: {ana: {holding: [maul]}}}}
---
title: The knife stays in the left hand when the sword is dropped
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {disarm: 1, hold: 1, joint_lock: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40, weapons: [{id: sword, damage: 1d8, kind: edged}, {id: knife, damage: 1d4, kind: edged}]}}
steps:
  - {actor: bo, action: drop, item: sword}
  - {actor: ana, action: disarm, target: bo, part: right_arm, refused: not_allowed}
  - {actor: ana, action: joint_lock, target: bo, part: wrist, rolls: {ana.attack: 12}}
  - {actor: bo, action: break_free, target: ana, rolls: {bo.contest: 11, ana.contest: 10, bo.damage: 1, bo.pain: 14},
     expect: {combatants: {bo: {holding: [knife], is: [broken_wrist], injuries: [wrist]}}}}
  - {actor: ana, action: disarm, target: bo, part: left_arm, rolls: {ana.attack: 12},
     expect: {combatants: {ana: {holding: [knife]}}}}
---
title: Dropping an entangled weapon in order to grab frees it
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {entangle: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40, weapons: [{id: sword, damage: 1d8, kind: edged}, {id: knife, damage: 1d4, kind: edged}]}}
steps:
  - {actor: ana, action: entangle, target: bo, item: knife, rolls: {ana.attack: 12}}
  - {actor: bo, action: grab, target: ana, rolls: {bo.attack: 12},
     expect: {holds: [{holder: bo, state: grappled}]}}
