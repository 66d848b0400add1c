title: "Success: it adds the bonuses to choke and strike, and each maintain costs 1d6 hit points"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {choke: 1}, bonuses: {choke: 1, strike: 2}, damage_bonus: 5}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, sdc: 10}}
steps:
  - {actor: ana, action: choke, target: bo, rolls: {ana.attack: 2},
     expect: {combatants: {bo: {hp: 30}, ana: {position: [1, 0]}}, holds: [{holder: ana, held: bo, state: choked, part: neck}]}}
  - {actor: ana, action: maintain, target: bo, rolls: {ana.damage: 6},
     expect: {combatants: {bo: {hp: 24, sdc: 10}, ana: {actions_left: 4}}}}
  - {actor: ana, action: release, target: bo,
     expect: {combatants: {ana: {actions_left: 4}}, holds: []}}
---
title: "Success: the saves begin at maintain number PE, get harder, and one maintain after a failure kills"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 10, hp: 30, actions: {choke: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, pe: 2, bonuses: {save_vs_pain: 1}}}
steps:
  - {actor: ana, action: choke, target: bo, rolls: {ana.attack: 12}}
  - {actor: ana, action: maintain, target: bo, rolls: {ana.damage: 1, bo.pain: 1},
     expect: {combatants: {bo: {not: [unconscious]}}}}
  - {actor: ana, action: maintain, target: bo, rolls: {ana.damage: 1, bo.pain: 13},
     expect: {combatants: {bo: {not: [unconscious]}}}}
  - {actor: ana, action: maintain, target: bo, rolls: {ana.damage: 1, bo.pain: 14},
     expect: {combatants: {bo: {not: [unconscious]}}}}
  - {actor: ana, action: maintain, target: bo,
     rolls: {ana.damage: 1, bo.pain: 14, ana.duration: 3},
     expect: {combatants: {bo: {is: [unconscious, choked]}}}}
  - {actor: ana, action: maintain, target: bo, rolls: {ana.damage: 1},
     expect: {combatants: {bo: {is: [dead]}}}}
---
title: "Success: one who is let go in time wakes up, and a new choke counts from the start"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {choke: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, pe: 2}}
steps:
  - {actor: ana, action: choke, target: bo, rolls: {ana.attack: 12}}
  - {actor: ana, action: maintain, target: bo, rolls: {ana.damage: 1}}
  - {actor: ana, action: maintain, target: bo, rolls: {ana.damage: 1, bo.pain: 1, ana.duration: 1},
     expect: {combatants: {bo: {is: [unconscious]}}}}
  - {actor: ana, action: release, target: bo}
  - {action: end_round,
     expect: {combatants: {bo: {not: [unconscious]}}}}
  - {actor: ana, action: choke, target: bo, rolls: {ana.attack: 12}}
  - {actor: ana, action: maintain, target: bo, rolls: {ana.damage: 1, bo.pain: 1},
     expect: {combatants: {bo: {not: [unconscious, dead]}}}}
---
title: "Failure: it misses under 5, and it can be parried"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {choke: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: choke, target: bo, rolls: {ana.attack: 4},
     expect: {holds: []}}
  - {actor: ana, action: choke, target: bo, answers: {bo: [parry]},
     rolls: {ana.attack: 10, bo.defense: 11},
     expect: {combatants: {ana: {position: [0, 0]}}, holds: []}}
---
title: "Failure: the victim breaks free by PS, PP or Escape Artist"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {choke: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, ps: 12, pp: 14, escape_artist: 30}}
steps:
  - {actor: ana, action: choke, target: bo, rolls: {ana.attack: 12}}
  - {actor: bo, action: break_free, target: ana, using: ps,
     rolls: {bo.contest: 8, ana.contest: 10},
     expect: {combatants: {bo: {is: [choked]}}}}
  - {actor: bo, action: break_free, target: ana, using: ps,
     rolls: {bo.contest: 9, ana.contest: 10},
     expect: {holds: []}}
  - {actor: ana, action: choke, target: bo, rolls: {ana.attack: 12}}
  - {actor: bo, action: break_free, target: ana, using: pp,
     rolls: {bo.contest: 7, ana.contest: 10},
     expect: {holds: []}}
  - {actor: ana, action: choke, target: bo, rolls: {ana.attack: 12}}
  - {actor: bo, action: break_free, target: ana, using: escape_artist, rolls: {bo.check: 31},
     expect: {combatants: {bo: {is: [choked]}}}}
  - {actor: bo, action: break_free, target: ana, using: escape_artist, rolls: {bo.check: 30},
     expect: {holds: []}}
---
title: "Restriction: the victim attacks the choker at +4, with what works at grappling range, and cannot move"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {choke: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, position: [2, 0], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: choke, target: bo, rolls: {ana.attack: 12}}
  - {actor: bo, action: strike, target: ana, attack: knee, rolls: {bo.attack: 1, bo.damage: 5},
     expect: {combatants: {ana: {hp: 25}}}}
  - {actor: bo, action: strike, target: cy, rolls: {bo.attack: 4},
     expect: {combatants: {cy: {hp: 30}}}}
  - {actor: bo, action: strike, target: cy, attack: kick, refused: not_allowed}
  - {actor: bo, action: move, pace: shuffle, to: [1, 1], refused: not_allowed}
---
title: "Restriction: the choker can only maintain or let go, and passing lets go"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {choke: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: maintain, target: bo, refused: not_allowed}
  - {actor: ana, action: choke, target: bo, rolls: {ana.attack: 12}}
  - {actor: ana, action: strike, target: bo, refused: not_allowed}
  - {actor: ana, action: move, pace: shuffle, to: [1, 1], refused: not_allowed}
  - {actor: bo, action: strike, target: ana, answers: {ana: [dodge]},
     never_offered: {ana: [simultaneous_attack]}, rolls: {bo.attack: 5, ana.defense: 10},
     expect: {combatants: {ana: {hp: 30}}}}
  - {actor: ana, action: pass,
     expect: {holds: []}}
---
title: "Success: strength also breaks a choke that was made from a neck hold"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {hold: 1, choke: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: hold, target: bo, part: neck, rolls: {ana.attack: 12}}
  - {actor: bo, action: break_free, target: ana, using: ps, refused: not_allowed}
  - {actor: ana, action: choke, target: bo, rolls: {ana.attack: 12}}
  - {actor: bo, action: break_free, target: ana, using: ps,
     rolls: {bo.contest: 11, ana.contest: 10},
     expect: {holds: []}}
