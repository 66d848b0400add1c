title: "Success: bare hands parry what is blunt or thrown, for one attack each"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: club, damage: 1d6, kind: blunt}, {id: stone, damage: 1d4, kind: thrown}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, bonuses: {parry: 2}}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: club, answers: {bo: [parry]},
     rolls: {ana.attack: 12, bo.defense: 11},
     expect: {combatants: {bo: {hp: 30, actions_left: 5}}}}
  - {actor: ana, action: strike, target: bo, weapon: stone, answers: {bo: [parry]},
     rolls: {ana.attack: 12, bo.defense: 11},
     expect: {combatants: {bo: {hp: 30, actions_left: 4}}}}
---
title: "Success: a weapon of any kind parries a blade"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: sword, damage: 1d8, kind: edged}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: pistol, damage: 2d6, kind: bullet}]}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: sword, answers: {bo: [parry]},
     rolls: {ana.attack: 12, bo.defense: 13},
     expect: {combatants: {bo: {hp: 30}}}}
---
title: "Success: a shot that is marked as parryable is the exception"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: blowpipe, damage: 1d4, kind: arrow, parryable: true}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: blowpipe, answers: {bo: [parry]},
     rolls: {ana.attack: 12, bo.defense: 13},
     expect: {combatants: {bo: {hp: 30}}}}
---
title: "Success: a friend in the same square parries for one who is unaware"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, team: blue, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, team: blue, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, situation: [behind, unaware], answers: {cy: [parry]},
     never_offered: {cy: [dodge, simultaneous_attack]}, rolls: {ana.attack: 12, cy.defense: 13},
     expect: {combatants: {bo: {hp: 30}, cy: {actions_left: 5}}}}
---
title: "Failure: a tie is a hit, and a friend's failed parry leaves the target hit"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, team: blue, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, team: blue, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [parry]}, never_offered: {cy: [parry]},
     rolls: {ana.attack: 12, bo.defense: 12, ana.damage: 1},
     expect: {combatants: {bo: {hp: 29}}}}
  - {actor: ana, action: strike, target: bo, answers: {cy: [parry]},
     rolls: {ana.attack: 12, cy.defense: 12, ana.damage: 1},
     expect: {combatants: {bo: {hp: 28}, cy: {hp: 30}}}}
---
title: "Restriction: bare hands cannot parry what is sharp, and nobody parries from behind"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: sword, damage: 1d8, kind: edged}, {id: spear, damage: 1d6, kind: thrown, sharp: true}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: sword, never_offered: {bo: [parry]},
     rolls: {ana.attack: 12, ana.damage: 1}}
  - {actor: ana, action: strike, target: bo, weapon: spear, never_offered: {bo: [parry]},
     rolls: {ana.attack: 12, ana.damage: 1}}
  - {actor: ana, action: strike, target: bo, situation: [behind], never_offered: {bo: [parry]},
     rolls: {ana.attack: 12, ana.damage: 1}}
---
title: "Restriction: not even a weapon parries an arrow, a bullet or an energy blast"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: bow, damage: 1d6, kind: arrow}, {id: pistol, damage: 2d6, kind: bullet}, {id: laser, damage: 2d6, kind: energy}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: sword, damage: 1d8, kind: edged}]}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: bow, never_offered: {bo: [parry]},
     rolls: {ana.attack: 12, ana.damage: 2}}
  - {actor: ana, action: strike, target: bo, weapon: pistol, never_offered: {bo: [parry]},
     rolls: {ana.attack: 12, ana.damage: 2}}
  - {actor: ana, action: strike, target: bo, weapon: laser, never_offered: {bo: [parry]},
     rolls: {ana.attack: 12, ana.damage: 2}}
---
title: "Restriction: a friend in the next square is too far away, and a stranger is not asked"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, team: blue, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: cy, team: blue, position: [1, 1], sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: di, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, never_offered: {cy: [parry], di: [parry]},
     rolls: {ana.attack: 12}}
