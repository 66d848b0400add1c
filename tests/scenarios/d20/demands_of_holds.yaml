title: A holder who is knocked down loses a leg hold
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {hold: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: cy, sheet: {level: 12, attacks: 6, hp: 40, actions: {tackle: 1}}}
steps:
  - {actor: ana, action: hold, target: bo, part: leg, rolls: {ana.attack: 12}}
  - {actor: cy, action: tackle, target: ana, rolls: {cy.attack: 12},
     expect: {holds: [], combatants: {ana: {is: [prone]}, bo: {is: [prone]}}}}
---
title: The victim of a leg hold stays on the ground
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {hold: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: hold, target: bo, part: leg, rolls: {ana.attack: 12}}
  - {action: set_condition, target: bo, condition: standing,
     expect: {combatants: {bo: {is: [prone, held]}}}}
---
title: A victim who passes out takes the holder of a body hold down, but not that of an arm hold
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {hold: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: cy, sheet: {level: 12, attacks: 6, hp: 40, actions: {hold: 1}}}
steps:
  - {actor: ana, action: hold, target: bo, part: body, rolls: {ana.attack: 12}}
  - {actor: cy, action: hold, target: bo, part: arm, rolls: {cy.attack: 12}}
  - {action: damage, target: bo, amount: 40,
     expect: {combatants: {ana: {is: [prone]}, cy: {not: [prone]}}}}
---
title: The dead are choked and crushed no more
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {choke: 1, crush: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: choke, target: bo, rolls: {ana.attack: 12}}
  - {action: damage, target: bo, amount: 50}
  - {actor: ana, action: maintain, target: bo, rolls: {ana.damage: 1},
     expect: {combatants: {bo: {is: [dead]}}}}
  - {actor: ana, action: maintain, target: bo, refused: not_allowed}
  - {actor: ana, action: release, target: bo}
  - {actor: ana, action: choke, target: bo, refused: not_allowed}
  - {actor: ana, action: crush, target: bo, refused: not_allowed}
---
title: Whoever is choked adds both the hold's +4 and a bonus to choke
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {choke: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40, actions: {choke: 1}, bonuses: {choke: 3}}}
steps:
  - {actor: ana, action: choke, target: bo, rolls: {ana.attack: 12}}
  - {actor: bo, action: choke, target: ana, answers: {ana: [dodge]}, rolls: {bo.attack: 3, ana.defense: 11},
     expect: {combatants: {ana: {not: [choked]}}}}
  - {actor: bo, action: choke, target: ana, answers: {ana: [dodge]}, rolls: {bo.attack: 3, ana.defense: 10},
     expect: {combatants: {ana: {is: [choked]}}}}
---
title: A choke is pulled on 11 and not on 10, and each is its own
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, hp: 40, attacks: 8, actions: {choke: 1, pull_punch: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: choke, target: bo, declare: pull_punch, rolls: {ana.attack: 11}}
  - {actor: ana, action: maintain, target: bo, rolls: {ana.damage: 5},
     expect: {combatants: {bo: {hp: 38}}}}
  - {actor: ana, action: maintain, target: bo, rolls: {ana.damage: 6},
     expect: {combatants: {bo: {hp: 35}}}}
  - {actor: ana, action: release, target: bo}
  - {actor: ana, action: choke, target: bo, declare: pull_punch, rolls: {ana.attack: 10}}
  - {actor: ana, action: maintain, target: bo, rolls: {ana.damage: 5},
     expect: {combatants: {bo: {hp: 30}}}}
---
title: An automatic throw can be pulled
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40, damage_bonus: 4, actions: {throw: 1, automatic_throw: 1, pull_punch: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [{action: automatic_throw, declare: pull_punch}]}, rolls: {ana.attack: 12, bo.defense: 13, bo.damage: 6},
     expect: {combatants: {ana: {hp: 37}}}}
---
title: Nobody is thrown past an obstacle
ruleset: d20
options: {turns: free, obstacles: [[-1, 0]]}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {throw: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: throw, target: bo, onto: [-2, 0], refused: not_allowed}
  - {actor: ana, action: throw, target: bo, onto: [0, 2], rolls: {ana.attack: [12, 12]},
     expect: {combatants: {bo: {position: [0, 2]}}}}
