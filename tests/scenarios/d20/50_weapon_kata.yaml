title: "Success: +1 to strike and parry with that weapon for each three levels"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      katas: [sword], weapons: [{id: club, damage: 1d6, kind: blunt}, {id: sword, damage: 1d8, kind: edged}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: sword, rolls: {ana.attack: 3, ana.damage: 8},
     expect: {combatants: {bo: {hp: 22}}}}
  - {actor: bo, action: strike, target: ana, answers: {ana: [parry]},
     rolls: {bo.attack: 12, ana.defense: 11},
     expect: {combatants: {ana: {hp: 30}}}}
---
title: "Success: counted in actions, it goes to the first melee weapons on the sheet"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {weapon_kata: 1}, weapons: [{id: bow, damage: 1d6, kind: arrow}, {id: sword, damage: 1d8, kind: edged}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: sword, rolls: {ana.attack: 3, ana.damage: 8},
     expect: {combatants: {bo: {hp: 22}}}}
---
title: "Failure: level 5 gives only +1"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 5, attacks: 6, hp: 30,
      katas: [sword], weapons: [{id: sword, damage: 1d8, kind: edged}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: sword, rolls: {ana.attack: 3},
     expect: {combatants: {bo: {hp: 30}}}}
---
title: "Restriction: it does nothing for another weapon or a bare hand"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      katas: [sword], weapons: [{id: club, damage: 1d6, kind: blunt}, {id: sword, damage: 1d8, kind: edged}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: club, rolls: {ana.attack: 4},
     expect: {combatants: {bo: {hp: 30}}}}
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 4},
     expect: {combatants: {bo: {hp: 30}}}}
  - {actor: bo, action: strike, target: ana, answers: {ana: [{action: parry, weapon: club}]},
     rolls: {bo.attack: 12, ana.defense: 12, bo.damage: 1},
     expect: {combatants: {ana: {hp: 29}}}}
---
title: "Restriction: it is for melee weapons"
ruleset: d20
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      katas: [bow], weapons: [{id: bow, damage: 1d6, kind: arrow}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
refused: invalid
---
title: "Restriction: each selection is a different weapon"
ruleset: d20
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      katas: [sword, sword], weapons: [{id: sword, damage: 1d8, kind: edged}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
refused: invalid
