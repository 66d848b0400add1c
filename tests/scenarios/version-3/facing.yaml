title: Everyone begins facing the nearest enemy, of two the one who entered first, unless told otherwise
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, team: red, position: [0, 0], sheet: {health: 40}}
  - {id: al, team: red, position: [-1, 0], facing: [-9, -9], sheet: {health: 40}}
  - {id: far, team: blue, position: [4, 0], sheet: {health: 40}}
  - {id: bo, team: blue, position: [0, 3], sheet: {health: 40}}
  - {id: cy, team: blue, position: [0, -3], sheet: {health: 40}}
steps:
  - {action: end_round, expect: {combatants: {ana: {facing: [0, 1]}, al: {facing: [-2, -1]}, far: {facing: [3, 0]}}}}
  - {action: join, combatant: {id: di, team: red, position: [4, 2], sheet: {health: 10}}, expect: {combatants: {di: {facing: [4, 1]}}}}
---
title: In 3d6, a walker faces the way they went, or the square in `face`
ruleset: 3d6
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, position: [9, 0], sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {actor: ana, action: move, to: [0, 1], expect: {combatants: {ana: {facing: [0, 2]}}}}
  - {action: end_round}
  - {actor: ana, action: move, to: [0, 2], face: [-5, 2], expect: {combatants: {ana: {facing: [-1, 2]}}}}
  - {action: end_round}
  - {actor: ana, action: move, to: [0, 2], face: [5, 7], expect: {combatants: {ana: {position: [0, 2], facing: [1, 3]}}}}
  - {action: end_round}
  - {actor: ana, action: move, to: [0, 1], face: [0, 1], expect: {combatants: {ana: {facing: [0, 0]}}}}
---
title: In d20, a walker faces the way they went, or the square in `face`
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, position: [9, 0], sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: move, to: [0, 1], expect: {combatants: {ana: {facing: [0, 2]}}}}
  - {action: end_round}
  - {actor: ana, action: move, to: [0, 2], face: [-5, 2], expect: {combatants: {ana: {facing: [-1, 2]}}}}
  - {action: end_round}
  - {actor: ana, action: move, to: [0, 2], face: [5, 7], expect: {combatants: {ana: {position: [0, 2], facing: [1, 3]}}}}
  - {action: end_round}
  - {actor: ana, action: move, to: [0, 1], face: [0, 1], expect: {combatants: {ana: {facing: [0, 0]}}}}
---
title: In opposed, a walker faces the way they went, or the square in `face`
ruleset: opposed
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {health: 40}}
  - {id: bo, position: [9, 0], sheet: {health: 40}}
steps:
  - {actor: ana, action: move, to: [0, 1], expect: {combatants: {ana: {facing: [0, 2]}}}}
  - {action: end_round}
  - {actor: ana, action: move, to: [0, 2], face: [-5, 2], expect: {combatants: {ana: {facing: [-1, 2]}}}}
  - {action: end_round}
  - {actor: ana, action: move, to: [0, 2], face: [5, 7], expect: {combatants: {ana: {position: [0, 2], facing: [1, 3]}}}}
  - {action: end_round}
  - {actor: ana, action: move, to: [0, 1], face: [0, 1], expect: {combatants: {ana: {facing: [0, 0]}}}}
---
title: In 3d6, an attacker faces the target, also after a step into their square
ruleset: 3d6
options: {turns: free}
combatants:
  - {id: ana, facing: [-1, 0], sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, position: [0, 1], sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 16}, expect: {combatants: {ana: {facing: [0, 1]}}}}
  - {action: end_round}
  - {actor: bo, action: move, to: [1, 0]}
  - {actor: ana, action: strike, target: bo, to: [1, 0], rolls: {ana.attack: 16}, expect: {combatants: {ana: {facing: [2, 0]}}}}
---
title: In d20, an attacker faces the target, also after a step into their square
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, facing: [-1, 0], sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, position: [0, 1], sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 1}, expect: {combatants: {ana: {facing: [0, 1]}}}}
  - {action: end_round}
  - {actor: bo, action: move, to: [1, 0]}
  - {actor: ana, action: strike, target: bo, to: [1, 0], rolls: {ana.attack: 1}, expect: {combatants: {ana: {facing: [2, 0]}}}}
---
title: In opposed, an attacker faces the target, also after a step into their square
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, facing: [-1, 0], sheet: {health: 40}}
  - {id: bo, position: [0, 1], sheet: {health: 40}}
steps:
  - {actor: ana, action: strike, target: bo, rolls: {ana.contest: 1, bo.contest: 4}, expect: {combatants: {ana: {facing: [0, 1]}}}}
  - {action: end_round}
  - {actor: bo, action: move, to: [1, 0]}
  - {actor: ana, action: strike, target: bo, to: [1, 0], rolls: {ana.contest: 1, bo.contest: 4}, expect: {combatants: {ana: {facing: [2, 0]}}}}
---
title: In 3d6, a defence turns the defender, and declining does not
ruleset: 3d6
options: {turns: free}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, facing: [1, 5], sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 10, ana.damage: 1}, expect: {combatants: {bo: {facing: [1, 1]}}}}
  - {action: end_round}
  - {actor: ana, action: strike, target: bo, answers: {bo: [dodge]}, rolls: {ana.attack: 10, ana.damage: 1}, expect: {combatants: {bo: {facing: [0, 0]}}}}
---
title: In d20, a defence turns the defender, and declining does not
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, facing: [1, 5], sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 10, ana.damage: 1}, expect: {combatants: {bo: {facing: [1, 1]}}}}
  - {action: end_round}
  - {actor: ana, action: strike, target: bo, answers: {bo: [dodge]}, rolls: {ana.attack: 10, ana.damage: 1}, expect: {combatants: {bo: {facing: [0, 0]}}}}
---
title: In opposed, resisting an attack turns the target
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 40}}
  - {id: bo, facing: [1, 5], sheet: {health: 40}}
steps:
  - {actor: ana, action: trip, target: bo, expect: {combatants: {bo: {facing: [0, 0]}}}}
---
title: A move after a cartwheel turns the attacker the way that it went
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {cartwheel_attack: 1}, advanced_attacks: [knife_hand]}}
  - {id: bo, position: [2, 0], sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: cartwheel_attack, target: bo, then_to: [0, 0], rolls: {ana.attack: 1}, expect: {combatants: {ana: {position: [0, 0], facing: [-1, 0]}}}}
---
title: Three directions are behind, and the side is not
ruleset: d20
options: {turns: free}
combatants:
  - {id: bo, facing: [1, 0], position: [0, 0], sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: a0, team: red, position: [-1, -1], sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: a1, team: red, position: [-1, 0], sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: a2, team: red, position: [-1, 1], sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: a3, team: red, position: [0, 1], sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: a0, action: strike, target: bo, never_offered: {bo: [parry]}, rolls: {a0.attack: 12, a0.damage: 1}}
  - {actor: a1, action: strike, target: bo, never_offered: {bo: [parry]}, rolls: {a1.attack: 12, a1.damage: 1}}
  - {actor: a2, action: strike, target: bo, never_offered: {bo: [parry]}, rolls: {a2.attack: 12, a2.damage: 1}}
  - {actor: a3, action: strike, target: bo, answers: {bo: [parry]}, rolls: {a3.attack: 12, bo.defense: 15}, expect: {combatants: {bo: {hp: 37}}}}
---
title: The same holds for someone who faces a corner
ruleset: d20
options: {turns: free}
combatants:
  - {id: bo, facing: [1, 1], position: [0, 0], sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: a0, team: red, position: [-1, -1], sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: a1, team: red, position: [-1, 0], sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: a2, team: red, position: [0, -1], sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: a3, team: red, position: [1, -1], sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: a0, action: strike, target: bo, never_offered: {bo: [parry]}, rolls: {a0.attack: 12, a0.damage: 1}}
  - {actor: a1, action: strike, target: bo, never_offered: {bo: [parry]}, rolls: {a1.attack: 12, a1.damage: 1}}
  - {actor: a2, action: strike, target: bo, never_offered: {bo: [parry]}, rolls: {a2.attack: 12, a2.damage: 1}}
  - {actor: a3, action: strike, target: bo, answers: {bo: [parry]}, rolls: {a3.attack: 12, bo.defense: 15}, expect: {combatants: {bo: {hp: 37}}}}
---
title: In one square nobody is behind
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, position: [1, 0], sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, facing: [2, 0], sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [parry]}, rolls: {ana.attack: 12, bo.defense: 15}}
---
title: Whoever steps behind in the same turn is not behind until their next
ruleset: d20
options: {order: [ana, bo]}
combatants:
  - {id: ana, position: [1, 1], sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, facing: [2, 0], sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: move, pace: combat, to: [0, 0]}
  - {actor: ana, action: strike, target: bo, answers: {bo: [parry]}, rolls: {ana.attack: 12, bo.defense: 15}}
---
title: Whoever was behind as their turn began is behind
ruleset: d20
options: {order: [ana, bo]}
combatants:
  - {id: ana, position: [1, 1], sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, facing: [2, 0], sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: move, to: [-1, 0]}
  - {actor: bo, action: pass}
  - {actor: ana, action: strike, target: bo, to: [0, 0], never_offered: {bo: [parry]}, rolls: {ana.attack: 12, ana.damage: 1}}
---
title: Whoever began behind and steps to the side is not behind
ruleset: d20
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, facing: [2, 0], sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: strike, target: bo, to: [1, 1], answers: {bo: [parry]}, rolls: {ana.attack: 12, bo.defense: 15}}
---
title: With free turns, a step that is part of the attack does not get behind
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, position: [1, 1], sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, facing: [2, 0], sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: strike, target: bo, to: [0, 0], answers: {bo: [parry]}, rolls: {ana.attack: 12, bo.defense: 15}}
---
title: With free turns, a move before the action does
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, position: [1, 1], sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, facing: [2, 0], sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: move, to: [0, 0]}
  - {actor: ana, action: strike, target: bo, never_offered: {bo: [parry]}, rolls: {ana.attack: 12, ana.damage: 1}}
---
title: A circular parry stops a blow from behind
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, facing: [2, 0], sheet: {level: 12, attacks: 6, hp: 40, actions: {circular_parry: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [circular_parry]}, rolls: {ana.attack: 12, bo.defense: 15}, expect: {combatants: {bo: {hp: 40}}}}
---
title: In 3d6, a blow from behind can be parried
ruleset: 3d6
options: {turns: free}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
  - {id: bo, facing: [2, 0], sheet: {st: 10, dx: 12, ht: 12, hp: 40}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [parry]}, rolls: {ana.attack: 10, bo.defense: 5}, expect: {combatants: {bo: {hp: 40}}}}
---
title: Without facing, only the game master puts someone behind
ruleset: d20
options: {turns: free, facing: false}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, facing: [2, 0], sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [parry]}, rolls: {ana.attack: 12, bo.defense: 15}}
  - {actor: ana, action: strike, target: bo, situation: [behind], never_offered: {bo: [parry]}, rolls: {ana.attack: 12, ana.damage: 1}}
---
title: A back flip attack needs its target behind the attacker
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {back_flip: 1, back_flip_attack: 1}, advanced_attacks: [snap_kick]}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: cy, position: [0, 1], sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: di, position: [-2, 1], sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: back_flip_attack, target: bo, refused: not_allowed}
  - {actor: ana, action: back_flip_attack, target: cy, refused: not_allowed}
  - {actor: ana, action: back_flip_attack, target: di, rolls: {ana.attack: 12, ana.damage: 2}, expect: {combatants: {di: {hp: 38}}}}
  - {actor: ana, action: back_flip_attack, target: di, refused: not_allowed}
---
title: Without `strict_back_flip`, it reaches someone in front
ruleset: d20
options: {turns: free, strict_back_flip: false}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {back_flip: 1, back_flip_attack: 1}, advanced_attacks: [snap_kick]}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: back_flip_attack, target: bo, rolls: {ana.attack: 12, ana.damage: 2}, expect: {combatants: {bo: {hp: 38}}}}
---
title: Turning round at no cost sets up a back flip attack only for a later turn
ruleset: d20
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {back_flip: 1, back_flip_attack: 1}, advanced_attacks: [snap_kick]}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: move, pace: combat, to: [0, 0], face: [-1, 0]}
  - {actor: ana, action: back_flip_attack, target: bo, refused: not_allowed}
  - {actor: ana, action: pass}
  - {actor: bo, action: pass}
  - {actor: ana, action: back_flip_attack, target: bo, rolls: {ana.attack: 12, ana.damage: 2}, expect: {combatants: {bo: {hp: 38}}}}
