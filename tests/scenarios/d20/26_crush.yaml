title: "Success: it adds the bonuses to crush and strike, and each maintain costs 1d4 and the damage bonus"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {crush: 1}, bonuses: {crush: 1, strike: 2}, damage_bonus: 3}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, sdc: 5}}
steps:
  - {actor: ana, action: crush, target: bo, rolls: {ana.attack: 2},
     expect: {combatants: {bo: {hp: 30, sdc: 5}, ana: {position: [1, 0]}}, holds: [{holder: ana, held: bo, state: crushed}]}}
  - {actor: ana, action: maintain, target: bo, rolls: {ana.damage: 4},
     expect: {combatants: {bo: {sdc: 0, hp: 28}, ana: {actions_left: 4}}}}
  - {actor: ana, action: pass,
     expect: {holds: []}}
---
title: "Failure: it misses under 5, and it can be dodged"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {crush: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: crush, target: bo, rolls: {ana.attack: 4},
     expect: {holds: []}}
  - {actor: ana, action: crush, target: bo, answers: {bo: [dodge]},
     rolls: {ana.attack: 10, bo.defense: 11},
     expect: {holds: []}}
---
title: "Failure: the victim breaks free by PS or Escape Artist, but not PP"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {crush: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, escape_artist: 30}}
steps:
  - {actor: ana, action: crush, target: bo, rolls: {ana.attack: 12}}
  - {actor: bo, action: break_free, target: ana, using: pp, refused: not_allowed}
  - {actor: bo, action: break_free, target: ana, using: ps,
     rolls: {bo.contest: 11, ana.contest: 10},
     expect: {holds: []}}
  - {actor: ana, action: crush, target: bo, rolls: {ana.attack: 12}}
  - {actor: bo, action: break_free, target: ana, using: escape_artist, rolls: {bo.check: 30},
     expect: {holds: []}}
---
title: "Restriction: neither can attack, defend, deflect or move"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {crush: 1, roll_with_impact: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {roll_with_impact: 1}}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: crush, target: bo, rolls: {ana.attack: 12}}
  - {actor: ana, action: strike, target: bo, refused: not_allowed}
  - {actor: bo, action: strike, target: ana, refused: not_allowed}
  - {actor: ana, action: move, pace: shuffle, to: [0, 0], refused: not_allowed}
  - {actor: bo, action: move, pace: shuffle, to: [0, 0], refused: not_allowed}
  - {actor: cy, action: strike, target: ana,
     never_offered: {ana: [dodge, parry, roll_with_impact]}, rolls: {cy.attack: 12}}
  - {actor: cy, action: strike, target: bo, never_offered: {bo: [dodge, parry, roll_with_impact]},
     rolls: {cy.attack: 12}}
