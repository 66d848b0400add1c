title: In 3d6, no blow, grab, step or push passes a slanting wall
ruleset: 3d6
options: {turns: free, bounds: [[0, 0], [3, 3]], obstacles: [[0, 3], [1, 2], [2, 1], [3, 0]]}
content:
  actions: {gust: {range: 3, then: [{push: 2}]}}
combatants:
  - {id: ana, position: [1, 1], sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, position: [2, 2], sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: cy, position: [0, 0], sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {actor: ana, action: strike, target: bo, refused: not_allowed}
  - {actor: ana, action: grapple, target: bo, rolls: {ana.attack: 10}, refused: not_allowed}
  - {actor: ana, action: move, to: [2, 2], refused: not_allowed}
  - {actor: ana, action: gust, target: bo, refused: not_allowed}
  - {actor: cy, action: gust, target: ana, expect: {combatants: {ana: {position: [1, 1]}}}}
---
title: In d20, no blow, grab, step or push passes a slanting wall
ruleset: d20
options: {turns: free, bounds: [[0, 0], [3, 3]], obstacles: [[0, 3], [1, 2], [2, 1], [3, 0]]}
content:
  actions: {gust: {range: 3, then: [{push: 2}]}}
combatants:
  - {id: ana, position: [1, 1], sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, position: [2, 2], sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: cy, position: [0, 0], sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: strike, target: bo, refused: not_allowed}
  - {actor: ana, action: grab, target: bo, rolls: {ana.attack: 12}, refused: not_allowed}
  - {actor: ana, action: move, to: [2, 2], refused: not_allowed}
  - {actor: ana, action: gust, target: bo, refused: not_allowed}
  - {actor: cy, action: gust, target: ana, expect: {combatants: {ana: {position: [1, 1]}}}}
---
title: In opposed, no blow, grab, step or push passes a slanting wall
ruleset: opposed
options: {turns: free, bounds: [[0, 0], [3, 3]], obstacles: [[0, 3], [1, 2], [2, 1], [3, 0]]}
content:
  actions: {gust: {range: 3, then: [{push: 2}]}}
combatants:
  - {id: ana, position: [1, 1], sheet: {health: 40}}
  - {id: bo, position: [2, 2], sheet: {health: 40}}
  - {id: cy, position: [0, 0], sheet: {health: 40}}
steps:
  - {actor: ana, action: strike, target: bo, refused: not_allowed}
  - {actor: ana, action: grapple, target: bo, rolls: {ana.contest: 4, bo.contest: 1}, refused: not_allowed}
  - {actor: ana, action: move, to: [2, 2], refused: not_allowed}
  - {actor: ana, action: gust, target: bo, refused: not_allowed}
  - {actor: cy, action: gust, target: ana, expect: {combatants: {ana: {position: [1, 1]}}}}
---
title: In 3d6, one obstacle beside a diagonal blocks nothing
ruleset: 3d6
options: {turns: free, obstacles: [[1, 2]]}
combatants:
  - {id: ana, position: [1, 1], sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, position: [2, 2], sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {actor: ana, action: grapple, target: bo, rolls: {ana.attack: 10}, expect: {combatants: {ana: {position: [2, 2]}}}}
---
title: In d20, one obstacle beside a diagonal blocks nothing
ruleset: d20
options: {turns: free, obstacles: [[1, 2]]}
combatants:
  - {id: ana, position: [1, 1], sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, position: [2, 2], sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: grab, target: bo, rolls: {ana.attack: 12}, expect: {combatants: {ana: {position: [2, 2]}}}}
---
title: In opposed, one obstacle beside a diagonal blocks nothing
ruleset: opposed
options: {turns: free, obstacles: [[1, 2]]}
combatants:
  - {id: ana, position: [1, 1], sheet: {health: 40}}
  - {id: bo, position: [2, 2], sheet: {health: 40}}
steps:
  - {actor: ana, action: grapple, target: bo, rolls: {ana.contest: 4, bo.contest: 1}, expect: {combatants: {ana: {position: [2, 2]}}}}
---
title: Knockback ends at a slanting wall, and nobody retreats through one
ruleset: 3d6
options: {turns: free, bounds: [[0, 0], [3, 3]], obstacles: [[0, 3], [1, 2], [2, 1], [3, 0]]}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, position: [1, 1], sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {actor: ana, action: shove, target: bo, never_offered: {bo: [retreat_dodge]}, rolls: {ana.attack: 10, ana.damage: 6, bo.damage: 3, bo.balance: 5}, expect: {combatants: {bo: {position: [1, 1]}}}}
---
title: Nobody is thrown or somersaults through one
ruleset: d20
options: {turns: free, bounds: [[0, 0], [3, 3]], obstacles: [[0, 3], [1, 2], [2, 1], [3, 0]]}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {throw: 1}}}
  - {id: bo, position: [1, 1], sheet: {level: 12, attacks: 6, hp: 40, actions: {somersault: 1}}}
steps:
  - {actor: ana, action: throw, target: bo, onto: [2, 2], refused: not_allowed}
  - {actor: ana, action: strike, target: bo, answers: {bo: [somersault]}, rolls: {ana.attack: 10, bo.defense: 15}, expect: {combatants: {bo: {position: [1, 1]}}}}
  - {actor: ana, action: throw, target: bo, rolls: {ana.attack: 10}, expect: {combatants: {bo: {position: [1, 1], is: [prone]}}}}
---
title: Nothing is picked up through one
ruleset: opposed
options: {turns: free, bounds: [[0, 0], [3, 3]], obstacles: [[0, 3], [1, 2], [2, 1], [3, 0]]}
combatants:
  - {id: ana, position: [1, 1], sheet: {health: 40}}
  - {id: bo, position: [2, 2], sheet: {health: 40, weapons: [{id: staff, damage: 1d6}]}}
steps:
  - {actor: bo, action: drop, item: staff}
  - {actor: ana, action: pick_up, item: staff, refused: not_allowed}
---
title: A hold lets its own follow-ups through a wall, and nothing else
ruleset: 3d6
options: {turns: free, obstacles: [[1, 1], [2, 1], [3, 1], [2, 2], [2, 3], [2, 4]]}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40, attacks: 4, telekinesis: {grapple: 22, shove: 21, st: 32}}}
  - {id: bo, position: [4, 0], sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {actor: ana, action: grapple, target: bo, using: telekinesis, rolls: {ana.attack: 10}}
  - {actor: ana, action: move, to: [0, 2]}
  - {actor: ana, action: shove, target: bo, using: telekinesis, refused: not_allowed}
  - {actor: ana, action: grapple, target: bo, part: neck, using: telekinesis, refused: not_allowed}
  - {actor: bo, action: break_free, target: ana, rolls: {ana.contest: 10, bo.contest: 10}}
  - {actor: ana, action: takedown, target: bo, rolls: {ana.contest: 10, bo.contest: 10}, expect: {combatants: {bo: {is: [prone]}}}}
  - {actor: ana, action: release, target: bo, expect: {holds: []}}
