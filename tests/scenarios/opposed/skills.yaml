title: Levels 0 to 5 are 1d4, 1d6, 1d8, 1d10, 1d12 and 2d8
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {l0: 0, l1: 1, l2: 2, l3: 3, l4: 4, l5: 5}}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {actor: ana, action: strike, target: bo, skill: l5, rolls: {ana.contest: 1, bo.contest: 1}, refused: invalid}
  - {actor: ana, action: strike, target: bo, skill: l0, rolls: {ana.contest: 5, bo.contest: 1}, refused: invalid}
  - {actor: ana, action: strike, target: bo, skill: l0, rolls: {ana.contest: 4, bo.contest: 1, ana.damage: 1}}
  - {action: end_round}
  - {actor: ana, action: strike, target: bo, skill: l1, rolls: {ana.contest: 7, bo.contest: 1}, refused: invalid}
  - {actor: ana, action: strike, target: bo, skill: l1, rolls: {ana.contest: 6, bo.contest: 1, ana.damage: 1}}
  - {action: end_round}
  - {actor: ana, action: strike, target: bo, skill: l2, rolls: {ana.contest: 9, bo.contest: 1}, refused: invalid}
  - {actor: ana, action: strike, target: bo, skill: l2, rolls: {ana.contest: 8, bo.contest: 1, ana.damage: 1}}
  - {action: end_round}
  - {actor: ana, action: strike, target: bo, skill: l3, rolls: {ana.contest: 11, bo.contest: 1}, refused: invalid}
  - {actor: ana, action: strike, target: bo, skill: l3, rolls: {ana.contest: 10, bo.contest: 1, ana.damage: 1}}
  - {action: end_round}
  - {actor: ana, action: strike, target: bo, skill: l4, rolls: {ana.contest: 13, bo.contest: 1}, refused: invalid}
  - {actor: ana, action: strike, target: bo, skill: l4, rolls: {ana.contest: 12, bo.contest: 1, ana.damage: 1}}
  - {action: end_round}
  - {actor: ana, action: strike, target: bo, skill: l5, rolls: {ana.contest: 17, bo.contest: 1}, refused: invalid}
  - {actor: ana, action: strike, target: bo, skill: l5, rolls: {ana.contest: 16, bo.contest: 1, ana.damage: 1}}
---
title: A table's list of dice starts at level 0, which a missing skill has
ruleset: opposed
options: {turns: free, skill_dice: [1d2, 1d20]}
combatants:
  - {id: ana, sheet: {health: 10, skills: {l0: 0, l1: 1, l2: 2, l3: 3, l4: 4, l5: 5}}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {actor: ana, action: strike, target: bo, skill: missing, rolls: {ana.contest: 3, bo.contest: 1}, refused: invalid}
  - {actor: ana, action: strike, target: bo, skill: missing, rolls: {ana.contest: 2, bo.contest: 1, ana.damage: 1}}
  - {action: end_round}
  - {actor: ana, action: strike, target: bo, skill: l1, rolls: {ana.contest: 21, bo.contest: 1}, refused: invalid}
  - {actor: ana, action: strike, target: bo, skill: l1, rolls: {ana.contest: 20, bo.contest: 1, ana.damage: 1}}
  - {action: end_round}
  - {actor: ana, action: strike, target: bo, skill: l2, rolls: {ana.contest: 9, bo.contest: 1}, refused: invalid}
  - {actor: ana, action: strike, target: bo, skill: l2, rolls: {ana.contest: 8, bo.contest: 1, ana.damage: 1}}
---
title: A table's map of dice can add a level
ruleset: opposed
options: {turns: free, skill_dice: {"6": 2d12}}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 6}}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {actor: ana, action: strike, target: bo, skill: brawn, rolls: {ana.contest: 25, bo.contest: 1}, refused: invalid}
  - {actor: ana, action: strike, target: bo, skill: brawn, rolls: {ana.contest: 24, bo.contest: 1, ana.damage: 1}}
---
title: A level without dice is refused
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 6}}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
refused: invalid
---
title: A map of dice is keyed by levels
ruleset: opposed
options: {skill_dice: {expert: 1d20}}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
refused: invalid
---
title: A skill's letter case and a quoted level make no difference
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {Brawn: "3"}}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {actor: ana, action: strike, target: bo, skill: brawn, rolls: {ana.contest: 11, bo.contest: 1}, refused: invalid}
  - {actor: ana, action: strike, target: bo, skill: brawn, rolls: {ana.contest: 10, bo.contest: 1, ana.damage: 1}}
  - {action: end_round}
  - {actor: ana, action: strike, target: bo, skill: BRAWN, rolls: {ana.contest: 11, bo.contest: 1}, refused: invalid}
  - {actor: ana, action: strike, target: bo, skill: BRAWN, rolls: {ana.contest: 10, bo.contest: 1, ana.damage: 1}}
---
title: What is added to a skill's dice counts in the contest
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 1d6+2}}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {actor: ana, action: trip, target: bo, rolls: {ana.contest: 3, bo.contest: 5},
     expect: {combatants: {bo: {not: [prone]}}}}
  - {action: end_round}
  - {actor: ana, action: trip, target: bo, rolls: {ana.contest: 4, bo.contest: 5},
     expect: {combatants: {bo: {is: [prone]}}}}
---
title: One Reflex roll sets the order, and each has one action a turn
ruleset: opposed
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
rolls: {ana.initiative: 6, bo.initiative: 7}
steps:
  - {actor: ana, action: pass, refused: out_of_turn}
  - {actor: bo, action: move, to: [2, 0],
     expect: {round: 1, turn: ana}}
  - {actor: ana, action: pass, rolls: {ana.initiative: 6, bo.initiative: 1},
     expect: {round: 2, turn: bo}}
---
title: A tie in Reflex goes to whoever is listed first
ruleset: opposed
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
rolls: {ana.initiative: 6, bo.initiative: 6}
steps:
  - {actor: ana, action: pass,
     expect: {order: [ana, bo]}}
