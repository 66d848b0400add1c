title: "Success: a shuffle is one square, and gives +5 to defences until the next turn"
ruleset: d20
options: {order: [bo, ana]}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, position: [2, 0], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: bo, action: move, pace: shuffle, to: [1, 1],
     expect: {combatants: {bo: {actions_left: 5}}}}
  - {actor: ana, action: strike, target: bo, answers: {bo: [dodge]},
     rolls: {ana.attack: 12, bo.defense: 8},
     expect: {combatants: {bo: {hp: 30}}, turn: ana}}
  - {actor: ana, action: strike, target: bo, answers: {bo: [dodge]},
     rolls: {ana.attack: 12, bo.defense: 12, ana.damage: 1},
     expect: {combatants: {bo: {hp: 29}}}}
---
title: "Success: a run gives -3 to defences"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, position: [10, 0], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: bo, action: move, pace: run, to: [1, 0]}
  - {actor: ana, action: strike, target: bo, answers: {bo: [dodge]},
     rolls: {ana.attack: 12, bo.defense: 15, ana.damage: 1},
     expect: {combatants: {bo: {hp: 29}}}}
  - {actor: ana, action: strike, target: bo, answers: {bo: [dodge]},
     rolls: {ana.attack: 12, bo.defense: 16},
     expect: {combatants: {bo: {hp: 29}}}}
---
title: "Success: a combat move comes free before an attack, or after it"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 4, hp: 30, spd: 18}}
  - {id: bo, position: [6, 0], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, to: [5, 0], rolls: {ana.attack: 12, ana.damage: 1},
     expect: {combatants: {ana: {position: [5, 0], actions_left: 3}, bo: {hp: 29}}}}
  - {actor: ana, action: strike, target: bo, then_to: [0, 0],
     rolls: {ana.attack: 12, ana.damage: 1},
     expect: {combatants: {ana: {position: [0, 0], actions_left: 2}, bo: {hp: 28}}}}
---
title: "Success: a combat move of its own leaves the turn with the mover"
ruleset: d20
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, position: [3, 0], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: move, pace: combat, to: [2, 0],
     expect: {combatants: {ana: {actions_left: 6}}, turn: ana}}
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 12, ana.damage: 1},
     expect: {combatants: {bo: {hp: 29}}, turn: bo}}
  - {actor: bo, action: pass}
  - {actor: ana, action: move, pace: combat, to: [0, 0],
     expect: {combatants: {ana: {position: [0, 0]}}}}
---
title: "Failure: the move after an attack is lost if the defence has caught the attacker"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {entangle: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, then_to: [-1, 0], answers: {bo: [entangle]},
     rolls: {ana.attack: 12, bo.defense: 13},
     expect: {combatants: {ana: {position: [0, 0]}}}}
---
title: "Failure: a move that is too long, or blocked, is refused"
ruleset: d20
options: {turns: free, obstacles: [[-1, -1], [-1, 0], [-1, 1]]}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, position: [4, 0], sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: move, pace: shuffle, to: [0, 2], refused: not_allowed}
  - {actor: ana, action: move, pace: shuffle, to: [-1, 0], refused: not_allowed}
  - {actor: ana, action: move, pace: combat, to: [-2, 0], refused: not_allowed}
  - {actor: ana, action: strike, target: bo, to: [3, 0], refused: not_allowed}
  - {actor: ana, action: move, to: [-2, 0],
     expect: {combatants: {ana: {position: [-2, 0], actions_left: 5}}}}
---
title: "Restriction: each attack has one move"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, to: [0, 1], then_to: [0, 0], refused: not_allowed}
  - {actor: ana, action: move, pace: combat, to: [0, 1]}
  - {actor: ana, action: move, pace: combat, to: [0, 0], refused: not_allowed}
  - {actor: ana, action: strike, target: bo, to: [0, 0], refused: not_allowed}
  - {actor: ana, action: strike, target: bo, then_to: [0, 0], refused: not_allowed}
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 4}}
  - {actor: ana, action: move, pace: combat, to: [0, 0],
     expect: {combatants: {ana: {position: [0, 0]}}}}
---
title: "Restriction: the prone can only shuffle"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {action: set_condition, target: ana, condition: prone}
  - {actor: ana, action: move, pace: cautious, to: [0, 1], refused: not_allowed}
  - {actor: ana, action: strike, target: bo, to: [0, 1], refused: not_allowed}
  - {actor: ana, action: move, pace: shuffle, to: [0, 1],
     expect: {combatants: {ana: {position: [0, 1], is: [prone]}}}}
---
title: "Restriction: no other pace joins a combat move in one turn"
ruleset: d20
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: move, pace: combat, to: [0, 1]}
  - {actor: ana, action: move, pace: run, to: [0, 5], refused: not_allowed}
---
title: "Success: with free turns another pace can follow, and the combat move is the next attack's"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: move, pace: combat, to: [0, 1]}
  - {actor: ana, action: move, pace: run, to: [0, 5],
     expect: {combatants: {ana: {position: [0, 5], actions_left: 5}}}}
  - {actor: ana, action: move, pace: combat, to: [0, 6], refused: not_allowed}
