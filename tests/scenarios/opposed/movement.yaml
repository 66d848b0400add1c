title: A move is up to six squares and costs the action
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {actor: ana, action: move, to: [-7, 0], refused: not_allowed}
  - {actor: ana, action: move, to: [0, 0], refused: not_allowed}
  - {actor: ana, action: move, to: [-6, 6],
     expect: {combatants: {ana: {position: [-6, 6], actions_left: 0}}}}
---
title: A table sets the length of a move
ruleset: opposed
options: {turns: free, move_squares: 2}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {actor: ana, action: move, to: [0, 3], refused: not_allowed}
  - {actor: ana, action: move, to: [0, 2],
     expect: {combatants: {ana: {position: [0, 2]}}}}
---
title: The prone move one square
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {action: set_condition, target: ana, condition: prone}
  - {actor: ana, action: move, to: [0, 2], refused: not_allowed}
  - {actor: ana, action: move, to: [0, 1],
     expect: {combatants: {ana: {position: [0, 1]}}}}
---
title: The kneeling move one square
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {action: set_condition, target: ana, condition: kneeling}
  - {actor: ana, action: move, to: [0, 2], refused: not_allowed}
  - {actor: ana, action: move, to: [0, 1],
     expect: {combatants: {ana: {position: [0, 1]}}}}
---
title: A move goes around obstacles
ruleset: opposed
options: {turns: free, obstacles: [[-2, 1], [-1, 1], [0, 1], [1, 1], [2, 1]]}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {actor: ana, action: move, to: [0, 1], refused: not_allowed}
  - {actor: ana, action: move, to: [0, 5], refused: not_allowed}
  - {actor: ana, action: move, to: [0, 4],
     expect: {combatants: {ana: {position: [0, 4]}}}}
---
title: Every maneuver reaches one square
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, position: [2, 2], sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {action: set_condition, target: bo, condition: helpless}
  - {actor: ana, action: trip, target: bo, refused: not_allowed}
  - {actor: ana, action: grapple, target: bo, refused: not_allowed}
  - {actor: ana, action: strike, target: bo, refused: not_allowed}
  - {actor: ana, action: disarm, target: bo, item: knife, refused: not_allowed}
  - {actor: ana, action: move, to: [1, 1]}
  - {action: end_round}
  - {actor: ana, action: disarm, target: bo, item: knife,
     expect: {combatants: {bo: {holding: []}}}}
  - {action: end_round}
  - {actor: ana, action: trip, target: bo, rolls: {ana.contest: 2, bo.contest: 1},
     expect: {combatants: {bo: {is: [prone]}}}}
  - {action: end_round}
  - {actor: ana, action: strike, target: bo, attack: unarmed, rolls: {ana.contest: 2, bo.contest: 1, ana.damage: 1},
     expect: {combatants: {bo: {hp: 9}}}}
  - {action: end_round}
  - {actor: ana, action: grapple, target: bo, rolls: {ana.contest: 6, bo.contest: 5},
     expect: {combatants: {ana: {position: [2, 2]}}}}
