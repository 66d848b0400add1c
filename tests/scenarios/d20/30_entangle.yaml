title: "Success: an entangled weapon cannot attack, until it is let go"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {entangle: 1}, bonuses: {entangle: 2}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: sword, damage: 1d8, kind: edged}]}}
steps:
  - {actor: ana, action: entangle, target: bo, item: sword, rolls: {ana.attack: 3},
     expect: {combatants: {ana: {position: [0, 0]}}, holds: [{holder: ana, held: bo, state: entangled, part: weapon}]}}
  - {actor: bo, action: strike, target: ana, weapon: sword, refused: not_allowed}
  - {actor: ana, action: release, target: bo,
     expect: {holds: []}}
  - {actor: bo, action: strike, target: ana, weapon: sword, rolls: {bo.attack: 12, bo.damage: 8},
     expect: {combatants: {ana: {hp: 22}}}}
---
title: "Success: an entangled limb cannot attack"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {entangle: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: sword, damage: 1d8, kind: edged}, {id: knife, damage: 1d4, kind: edged}]}}
steps:
  - {actor: ana, action: entangle, target: bo, part: arm, rolls: {ana.attack: 5}}
  - {actor: bo, action: strike, target: ana, refused: not_allowed}
  - {actor: bo, action: strike, target: ana, weapon: sword, refused: not_allowed}
  - {actor: bo, action: strike, target: ana, weapon: knife, rolls: {bo.attack: 12, bo.damage: 1},
     expect: {combatants: {ana: {hp: 29}}}}
  - {actor: bo, action: strike, target: ana, attack: kick, rolls: {bo.attack: 12, bo.damage: 1},
     expect: {combatants: {ana: {hp: 28}}}}
  - {actor: ana, action: entangle, target: bo, part: leg, rolls: {ana.attack: 5}}
  - {actor: bo, action: strike, target: ana, attack: kick, refused: not_allowed}
---
title: "Success: both have +2 to attack each other and -2 to every defence"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {entangle: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: entangle, target: bo, part: leg, rolls: {ana.attack: 5}}
  - {actor: ana, action: strike, target: bo, answers: {bo: [dodge]},
     rolls: {ana.attack: 3, bo.defense: 7, ana.damage: 1},
     expect: {combatants: {bo: {hp: 29}}}}
  - {actor: bo, action: strike, target: ana, answers: {ana: [dodge]},
     rolls: {bo.attack: 3, ana.defense: 8},
     expect: {combatants: {ana: {hp: 30}}}}
  - {actor: ana, action: strike, target: cy, rolls: {ana.attack: 4},
     expect: {combatants: {cy: {hp: 30}}}}
  - {actor: cy, action: strike, target: ana, answers: {ana: [dodge]},
     rolls: {cy.attack: 10, ana.defense: 12, cy.damage: 1},
     expect: {combatants: {ana: {hp: 29}}}}
---
title: "Success: disarming the entangled weapon has +3 besides the +2, and ends the entanglement"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {entangle: 1, disarm: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: sword, damage: 1d8, kind: edged}]}}
steps:
  - {actor: ana, action: entangle, target: bo, item: sword, rolls: {ana.attack: 5}}
  - {actor: ana, action: disarm, target: bo, item: sword, answers: {bo: [dodge]},
     rolls: {ana.attack: 5, bo.defense: 13},
     expect: {combatants: {bo: {holding: [sword]}}}}
  - {actor: ana, action: disarm, target: bo, item: sword, answers: {bo: [dodge]},
     rolls: {ana.attack: 5, bo.defense: 12},
     expect: {combatants: {bo: {holding: []}}, holds: []}}
---
title: "Success: as a defence it stops the blow and traps what made it"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: sword, damage: 1d8, kind: edged}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {entangle: 1}}}
  - {id: cy, position: [2, 0], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: sword, answers: {bo: [entangle]},
     rolls: {ana.attack: 12, bo.defense: 13},
     expect: {combatants: {bo: {hp: 30, actions_left: 5}}, holds: [{holder: bo, held: ana, part: weapon}]}}
  - {actor: cy, action: strike, target: bo, attack: kick, answers: {bo: [entangle]},
     rolls: {cy.attack: 12, bo.defense: 15},
     expect: {holds: [{held: ana}, {holder: bo, held: cy, part: leg}]}}
---
title: "Failure: it misses under 5, and as a defence a tie is a hit"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {entangle: 1}, bonuses: {strike: 5}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: entangle, target: bo, part: arm, rolls: {ana.attack: 4},
     expect: {holds: []}}
  - {actor: bo, action: strike, target: ana, answers: {ana: [entangle]},
     rolls: {bo.attack: 12, ana.defense: 12, bo.damage: 2},
     expect: {combatants: {ana: {hp: 28}}, holds: []}}
---
title: "Failure: the victim drops the weapon, or breaks free by PS or Escape Artist"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {entangle: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: sword, damage: 1d8, kind: edged}], escape_artist: 30}}
steps:
  - {actor: ana, action: entangle, target: bo, item: sword, rolls: {ana.attack: 12}}
  - {actor: bo, action: drop, item: sword,
     expect: {combatants: {bo: {actions_left: 6}}, holds: []}}
  - {actor: ana, action: entangle, target: bo, part: arm, rolls: {ana.attack: 12}}
  - {actor: bo, action: break_free, target: ana, using: pp, refused: not_allowed}
  - {actor: bo, action: break_free, target: ana, using: ps,
     rolls: {bo.contest: 11, ana.contest: 10},
     expect: {holds: []}}
  - {actor: ana, action: entangle, target: bo, part: arm, rolls: {ana.attack: 12}}
  - {actor: bo, action: break_free, target: ana, using: escape_artist, rolls: {bo.check: 30},
     expect: {holds: []}}
---
title: "Restriction: a parry with the very limb or weapon always fails, and another limb may do it"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {entangle: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: sword, damage: 1d8, kind: edged}]}}
steps:
  - {actor: ana, action: entangle, target: bo, part: arm,
     answers: {bo: [{action: parry, part: leg}]}, rolls: {ana.attack: 5, bo.defense: 6},
     expect: {holds: []}}
  - {actor: ana, action: entangle, target: bo, item: sword,
     answers: {bo: [{action: parry, weapon: sword}]}, rolls: {ana.attack: 5, bo.defense: 20},
     expect: {holds: [{part: weapon}]}}
  - {actor: ana, action: entangle, target: bo, part: arm,
     answers: {bo: [{action: parry, part: arm}]}, rolls: {ana.attack: 5, bo.defense: 20},
     expect: {holds: [{part: weapon}, {part: arm}]}}
---
title: "Restriction: one holder traps one of a victim's weapons at a time, and can let go of just that"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {entangle: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: sword, damage: 1d8, kind: edged}, {id: knife, damage: 1d4, kind: edged}]}}
steps:
  - {actor: ana, action: entangle, target: bo, item: sword, rolls: {ana.attack: 12}}
  - {actor: ana, action: entangle, target: bo, item: knife, refused: not_allowed}
  - {actor: bo, action: strike, target: ana, weapon: knife, never_offered: {ana: [entangle]},
     rolls: {bo.attack: 12, bo.damage: 1},
     expect: {combatants: {ana: {hp: 29}}}}
  - {actor: ana, action: entangle, target: bo, part: leg, rolls: {ana.attack: 12}}
  - {actor: ana, action: release, target: bo, part: weapon,
     expect: {holds: [{part: leg}]}}
---
title: "Restriction: it traps one limb or one weapon, once, and neither can walk away"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {entangle: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: sword, damage: 1d8, kind: edged}]}}
steps:
  - {actor: ana, action: entangle, target: bo, part: neck, refused: not_allowed}
  - {actor: ana, action: entangle, target: bo, part: arm, item: sword, refused: not_allowed}
  - {actor: ana, action: entangle, target: bo, item: sword, rolls: {ana.attack: 12}}
  - {actor: ana, action: entangle, target: bo, item: sword, refused: not_allowed}
  - {actor: ana, action: move, pace: shuffle, to: [0, 1], refused: not_allowed}
  - {actor: bo, action: move, pace: shuffle, to: [2, 0], refused: not_allowed}
  - {action: set_condition, target: bo, condition: unconscious,
     expect: {holds: []}}
---
title: "Restriction: a bare parry is made with the weapon in hand, so it fails"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {entangle: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
     weapons: [{id: sword, damage: 1d8, kind: edged}]}}
steps:
  - {actor: ana, action: entangle, target: bo, item: sword,
     answers: {bo: [parry]},
     rolls: {ana.attack: 5, bo.defense: 20},
     expect: {combatants: {bo: {is: [entangled]}}}}
---
title: "Success: a limb that is named with its side leaves the other free"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {entangle: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
     weapons: [{id: sword, damage: 1d8, kind: edged}]}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30, actions: {entangle: 1}}}
steps:
  - {actor: ana, action: entangle, target: bo, part: left_arm,
     rolls: {ana.attack: 12},
     expect: {holds: [{holder: ana, held: bo, part: left_arm}]}}
  - {actor: ana, action: entangle, target: bo, part: right_arm, refused: not_allowed}
  - {actor: bo, action: strike, target: ana, weapon: sword,
     rolls: {bo.attack: 12, bo.damage: 1},
     expect: {combatants: {ana: {hp: 29}}}}
  - {actor: ana, action: release, target: bo}
  - {actor: ana, action: entangle, target: bo, part: right_arm, rolls: {ana.attack: 12}}
  - {actor: bo, action: strike, target: ana, weapon: sword, refused: not_allowed}
  - {actor: bo, action: strike, target: ana, attack: punch,
     rolls: {bo.attack: 12, bo.damage: 1},
     expect: {combatants: {ana: {hp: 28}}}}
  - {actor: cy, action: entangle, target: bo, part: left_arm, rolls: {cy.attack: 12}}
  - {actor: bo, action: strike, target: ana, attack: punch, refused: not_allowed}
