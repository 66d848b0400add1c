title: "Success: it adds the bonuses to grab and strike, and both are grappling in one square"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, bonuses: {grab: 1, strike: 2}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: grab, target: bo, rolls: {ana.attack: 2},
     expect: {combatants: {ana: {position: [1, 0], is: [grappling]}, bo: {is: [grappling]}}, holds: [{holder: ana, held: bo, state: grappled, mutual: true}]}}
---
title: "Success: both have +3 to attack each other and -4 to every defence"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: grab, target: bo, rolls: {ana.attack: 12}}
  - {actor: bo, action: strike, target: ana, answers: {ana: [dodge]},
     rolls: {bo.attack: 2, ana.defense: 9, bo.damage: 1},
     expect: {combatants: {ana: {hp: 29}}}}
  - {actor: bo, action: strike, target: cy, rolls: {bo.attack: 4},
     expect: {combatants: {cy: {hp: 30}}}}
  - {actor: cy, action: strike, target: bo, answers: {bo: [dodge]},
     rolls: {cy.attack: 10, bo.defense: 14, cy.damage: 1},
     expect: {combatants: {bo: {hp: 29}}}}
  - {actor: cy, action: strike, target: bo, answers: {bo: [dodge]},
     rolls: {cy.attack: 10, bo.defense: 15},
     expect: {combatants: {bo: {hp: 29}}}}
---
title: "Success: a hold can follow at +3, and takes the grapple's place"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {hold: 1}}}
steps:
  - {actor: ana, action: grab, target: bo, rolls: {ana.attack: 12}}
  - {actor: bo, action: hold, target: ana, part: body, rolls: {bo.attack: 2},
     expect: {holds: [{holder: bo, held: ana, state: held, mutual: false}]}}
---
title: "Success: as a defence it catches a projectile by beating the strike roll plus 4"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: spear, damage: 1d6, kind: thrown, sharp: true}, {id: bow, damage: 1d6, kind: arrow}]}}
  - {id: bo, position: [4, 0], sheet: {level: 6, attacks: 6, hp: 30,
      bonuses: {grab: 1, strike: 5}}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: spear, answers: {bo: [grab]},
     rolls: {ana.attack: 12, bo.defense: 16},
     expect: {combatants: {bo: {hp: 30, holding: [spear], actions_left: 5}, ana: {holding: [bow]}}, ground: []}}
  - {actor: ana, action: strike, target: bo, weapon: bow, answers: {bo: [grab]},
     rolls: {ana.attack: 12, bo.defense: 16},
     expect: {combatants: {bo: {hp: 30, holding: [spear, caught_arrow]}, ana: {holding: [bow]}}}}
  - {actor: ana, action: strike, target: bo, weapon: bow, never_offered: {bo: [grab]},
     rolls: {ana.attack: 12}}
  - {actor: bo, action: strike, target: ana, weapon: caught_arrow, refused: not_allowed}
---
title: "Failure: it misses under 5, and it can be parried"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: grab, target: bo, rolls: {ana.attack: 4},
     expect: {holds: []}}
  - {actor: ana, action: grab, target: bo, answers: {bo: [parry]},
     rolls: {ana.attack: 10, bo.defense: 11},
     expect: {combatants: {ana: {position: [0, 0]}}, holds: []}}
---
title: "Failure: a projectile that is not caught hits"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: spear, damage: 1d6, kind: thrown, sharp: true}]}}
  - {id: bo, position: [4, 0], sheet: {level: 6, attacks: 6, hp: 30, bonuses: {strike: 5}}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: spear, answers: {bo: [grab]},
     rolls: {ana.attack: 12, bo.defense: 16, ana.damage: 6},
     expect: {combatants: {bo: {hp: 24, holding: []}}, ground: [{item: spear, position: [4, 0]}]}}
---
title: "Restriction: bullets, energy blasts and blows cannot be caught"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: pistol, damage: 2d6, kind: bullet}, {id: laser, damage: 2d6, kind: energy}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: pistol, never_offered: {bo: [grab]},
     rolls: {ana.attack: 12, ana.damage: 2}}
  - {actor: ana, action: strike, target: bo, weapon: laser, never_offered: {bo: [grab]},
     rolls: {ana.attack: 12, ana.damage: 2}}
  - {actor: ana, action: strike, target: bo, never_offered: {bo: [grab]}, rolls: {ana.attack: 12}}
---
title: "Restriction: even the one who began it must break free, by PS or Escape Artist"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, escape_artist: 30}}
steps:
  - {actor: ana, action: grab, target: bo, rolls: {ana.attack: 12}}
  - {actor: ana, action: release, target: bo, refused: not_allowed}
  - {actor: bo, action: release, target: ana, refused: not_allowed}
  - {actor: bo, action: grab, target: ana, refused: not_allowed}
  - {actor: ana, action: move, pace: shuffle, to: [0, 0], refused: not_allowed}
  - {actor: ana, action: break_free, target: bo, using: pp, refused: not_allowed}
  - {actor: ana, action: break_free, target: bo, using: escape_artist, refused: not_allowed}
  - {actor: ana, action: break_free, target: bo, using: ps,
     rolls: {ana.contest: 10, bo.contest: 10},
     expect: {combatants: {ana: {is: [grappling]}}}}
  - {actor: ana, action: break_free, target: bo, using: ps,
     rolls: {ana.contest: 11, bo.contest: 10},
     expect: {holds: []}}
  - {actor: ana, action: grab, target: bo, rolls: {ana.attack: 12}}
  - {actor: bo, action: break_free, target: ana, using: escape_artist, rolls: {bo.check: 30},
     expect: {holds: []}}
---
title: "Restriction: only what works at grappling range can be used, and nobody is dragged along"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: bow, damage: 1d6, kind: arrow}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, position: [2, 0], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: grab, target: bo, rolls: {ana.attack: 12}}
  - {actor: ana, action: strike, target: cy, attack: kick, refused: not_allowed}
  - {actor: ana, action: strike, target: cy, weapon: bow, refused: not_allowed}
  - {actor: ana, action: grab, target: cy, refused: not_allowed}
---
title: "Restriction: a partner who is out cold can be let go"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: grab, target: bo, rolls: {ana.attack: 12}}
  - {action: set_condition, target: bo, condition: unconscious,
     expect: {combatants: {bo: {is: [grappled]}}}}
  - {actor: ana, action: release, target: bo,
     expect: {holds: []}}
