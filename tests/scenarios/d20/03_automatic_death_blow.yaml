title: "Success: every hit is a death blow, declared or not"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 20, attacks: 6, hp: 30,
      actions: {death_blow: 4, automatic_death_blow: 1}, damage_bonus: 4}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, sdc: 10}}
steps:
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 5, ana.damage: 3},
     expect: {combatants: {bo: {sdc: 10, hp: 21}}}}
  - {actor: ana, action: strike, target: bo, declare: death_blow,
     rolls: {ana.attack: 5, ana.damage: 2},
     expect: {combatants: {bo: {sdc: 10, hp: 15}}}}
---
title: "Failure: it still has to hit, and can be defended"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 20, attacks: 6, hp: 30,
      actions: {death_blow: 4, automatic_death_blow: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 4},
     expect: {combatants: {bo: {hp: 30}}}}
  - {actor: ana, action: strike, target: bo, answers: {bo: [dodge]},
     rolls: {ana.attack: 10, bo.defense: 11},
     expect: {combatants: {bo: {hp: 30}}}}
---
title: "Restriction: where a death blow does not work, the hit is an ordinary one"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 20, attacks: 6, hp: 30,
      actions: {death_blow: 4, automatic_death_blow: 1, pull_punch: 1}, damage_bonus: 1, weapons: [{id: bow, damage: 1d6, kind: arrow}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, armored: true}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 12, ana.damage: 3},
     expect: {combatants: {bo: {hp: 26}}}}
  - {actor: ana, action: strike, target: cy, weapon: bow, rolls: {ana.attack: 12, ana.damage: 3},
     expect: {combatants: {cy: {hp: 27}}}}
  - {actor: ana, action: strike, target: cy, declare: pull_punch,
     rolls: {ana.attack: 12, ana.damage: 4},
     expect: {combatants: {cy: {hp: 25}}}}
---
title: "Restriction: it needs a death blow on 17 to 20"
ruleset: d20
combatants:
  - {id: ana, sheet: {level: 19, attacks: 6, hp: 30,
      actions: {death_blow: 3, automatic_death_blow: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
refused: invalid
