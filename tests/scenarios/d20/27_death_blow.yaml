title: "Success: triple damage to hit points, with no bonus, for the one attack of the strike"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 10, attacks: 6, hp: 30,
      actions: {death_blow: 2, critical_strike: 2}, damage_bonus: 4, weapons: [{id: sword, damage: 1d8, kind: edged}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, sdc: 10}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: sword, declare: death_blow,
     rolls: {ana.attack: 19, ana.damage: 1},
     expect: {combatants: {bo: {sdc: 10, hp: 27}, ana: {actions_left: 5}}}}
---
title: "Success: regeneration must wait 1d4 hours, while healing works at once"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 10, attacks: 6, hp: 30, actions: {death_blow: 2}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, regenerates: true}}
steps:
  - {actor: ana, action: strike, target: bo, declare: death_blow,
     rolls: {ana.attack: 20, ana.damage: 4, ana.duration: 3},
     expect: {combatants: {bo: {hp: 18, marks: {unregenerated: 12, unregenerated_rounds: 720}}}}}
  - {action: heal, target: bo, amount: 5,
     expect: {combatants: {bo: {hp: 23, marks: {unregenerated: 7, unregenerated_rounds: 720}}}}}
  - {action: heal, target: bo, amount: 7,
     expect: {combatants: {bo: {hp: 30, marks: {unregenerated: 0, unregenerated_rounds: 0}}}}}
---
title: "Failure: ordinary damage, with no bonus; undeclared, it does not happen"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 10, attacks: 6, hp: 30,
      actions: {death_blow: 2}, damage_bonus: 4, bonuses: {strike: 5}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, sdc: 20}}
steps:
  - {actor: ana, action: strike, target: bo, declare: death_blow,
     rolls: {ana.attack: 18, ana.damage: 3},
     expect: {combatants: {bo: {sdc: 17, hp: 30}}}}
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 20, ana.damage: 3},
     expect: {combatants: {bo: {sdc: 10, hp: 30}}}}
---
title: "Restriction: not at range, not on a tackle, and not without the entry"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 10, attacks: 6, hp: 30,
      actions: {death_blow: 1, tackle: 1}, weapons: [{id: bow, damage: 1d6, kind: arrow}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: bow, declare: death_blow,
     refused: not_allowed}
  - {actor: ana, action: tackle, target: bo, declare: death_blow, refused: not_allowed}
  - {actor: bo, action: strike, target: ana, declare: death_blow, refused: not_allowed}
---
title: "Success: an anatomy can be learned"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 10, attacks: 6, hp: 30,
      actions: {death_blow: 1}, known_anatomies: [insect]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, anatomy: insect}}
steps:
  - {actor: ana, action: strike, target: bo, declare: death_blow,
     rolls: {ana.attack: 20, ana.damage: 2},
     expect: {combatants: {bo: {hp: 24}}}}
---
title: "Restriction: level 12 allows it twice"
ruleset: d20
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 30, actions: {death_blow: 3}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
refused: invalid
---
title: "Failure: against armour, the unliving or a strange anatomy it is a hit with no bonus"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 10, attacks: 6, hp: 30, damage_bonus: 4, actions: {death_blow: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, sdc: 10, armored: true}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30, sdc: 10, alive: false}}
  - {id: di, sheet: {level: 6, attacks: 6, hp: 30, sdc: 10, anatomy: insect}}
steps:
  - {actor: ana, action: strike, target: bo, declare: death_blow,
     rolls: {ana.attack: 20, ana.damage: 3},
     expect: {combatants: {bo: {sdc: 7, hp: 30}}}}
  - {actor: ana, action: strike, target: cy, declare: death_blow,
     rolls: {ana.attack: 20, ana.damage: 3},
     expect: {combatants: {cy: {sdc: 7, hp: 30}}}}
  - {actor: ana, action: strike, target: di, declare: death_blow,
     rolls: {ana.attack: 20, ana.damage: 3},
     expect: {combatants: {di: {sdc: 7, hp: 30}}}}
---
title: "Success: other wounds regenerate at once, and this one when its hours are over"
ruleset: d20
options: {turns: free, rounds_per_hour: 1}
combatants:
  - {id: ana, sheet: {level: 10, attacks: 6, hp: 30, actions: {death_blow: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, regeneration: 5}}
steps:
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 12, ana.damage: 4}}
  - {actor: ana, action: strike, target: bo, declare: death_blow,
     rolls: {ana.attack: 20, ana.damage: 3, ana.duration: 2},
     expect: {combatants: {bo: {hp: 17}}}}
  - {action: end_round,
     expect: {combatants: {bo: {hp: 21, marks: {unregenerated: 9, unregenerated_rounds: 1}}}}}
  - {action: end_round,
     expect: {combatants: {bo: {hp: 21, marks: {unregenerated: 0, unregenerated_rounds: 0}}}}}
  - {action: end_round,
     expect: {combatants: {bo: {hp: 26}}}}
  - {action: end_round,
     expect: {combatants: {bo: {hp: 30}}}}
