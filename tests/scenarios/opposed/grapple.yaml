title: A grapple is Brawn against Brawn, and the winner steps into the target's square
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {actor: ana, action: grapple, target: bo, rolls: {ana.contest: 12, bo.contest: 13}, refused: invalid}
  - {actor: ana, action: grapple, target: bo, rolls: {ana.contest: 12, bo.contest: 12},
     expect: {holds: [], combatants: {ana: {position: [0, 0]}}}}
  - {action: end_round}
  - {actor: ana, action: grapple, target: bo, rolls: {ana.contest: 12, bo.contest: 11},
     expect: {holds: [{holder: ana, held: bo, part: body, state: grappled, mutual: true}],
              combatants: {ana: {position: [1, 0], conditions: [grappling]}, bo: {conditions: [grappled, grappling]}}}}
---
title: A grapple may use another skill, and is still resisted by Brawn
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {actor: ana, action: grapple, target: bo, skill: staff, rolls: {ana.contest: 11, bo.contest: 9}, refused: invalid}
  - {actor: ana, action: grapple, target: bo, skill: staff, rolls: {ana.contest: 10, bo.contest: 9},
     expect: {combatants: {bo: {is: [grappled]}}}}
---
title: A pair grapples once, and neither walks away
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {actor: ana, action: grapple, target: bo, rolls: {ana.contest: 6, bo.contest: 5}}
  - {action: end_round}
  - {actor: ana, action: grapple, target: bo, refused: not_allowed}
  - {actor: bo, action: grapple, target: ana, refused: not_allowed}
  - {actor: ana, action: move, to: [0, 0], refused: not_allowed}
  - {actor: bo, action: move, to: [2, 0], refused: not_allowed}
---
title: Whoever is grappling can grab only within their own square
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
  - {id: cy, position: [2, 0], sheet: {health: 10}}
steps:
  - {actor: ana, action: grapple, target: bo, rolls: {ana.contest: 6, bo.contest: 5}}
  - {action: end_round}
  - {actor: ana, action: grapple, target: cy, refused: not_allowed}
  - {actor: cy, action: move, to: [1, 0]}
  - {actor: ana, action: grapple, target: cy, rolls: {ana.contest: 2, cy.contest: 1},
     expect: {holds: [{held: bo}, {held: cy}]}}
---
title: The target may try to escape in each turn, and must roll higher
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {actor: bo, action: break_free, target: ana, refused: not_allowed}
  - {actor: ana, action: grapple, target: bo, rolls: {ana.contest: 6, bo.contest: 5}}
  - {actor: bo, action: break_free, target: ana, rolls: {ana.contest: 12, bo.contest: 11},
     expect: {combatants: {bo: {is: [grappled], actions_left: 0}}}}
  - {actor: bo, action: break_free, target: ana, refused: not_allowed}
  - {action: end_round}
  - {actor: bo, action: break_free, target: ana, rolls: {ana.contest: 11, bo.contest: 11},
     expect: {combatants: {bo: {is: [grappled]}}}}
  - {action: end_round}
  - {actor: bo, action: break_free, target: ana, rolls: {ana.contest: 11, bo.contest: 12},
     expect: {holds: [], combatants: {ana: {conditions: []}, bo: {conditions: []}}}}
---
title: The unconscious stay grappled and cannot escape
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {actor: ana, action: grapple, target: bo, rolls: {ana.contest: 6, bo.contest: 5}}
  - {action: set_condition, target: bo, condition: unconscious}
  - {actor: bo, action: break_free, target: ana, refused: not_allowed,
     expect: {combatants: {bo: {is: [grappled]}}}}
  - {action: set_condition, target: bo, condition: alert}
  - {actor: bo, action: break_free, target: ana, rolls: {ana.contest: 2, bo.contest: 3},
     expect: {holds: []}}
---
title: Only whoever began a grapple can release it, which costs nothing
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {actor: ana, action: grapple, target: bo, rolls: {ana.contest: 6, bo.contest: 5}}
  - {actor: bo, action: release, target: ana, refused: not_allowed}
  - {actor: ana, action: release, target: bo,
     expect: {holds: []}}
  - {action: end_round}
  - {actor: ana, action: grapple, target: bo, rolls: {ana.contest: 6, bo.contest: 5}}
  - {action: end_round}
  - {actor: ana, action: break_free, target: bo, refused: not_allowed}
  - {actor: ana, action: release, target: bo,
     expect: {combatants: {ana: {actions_left: 1}}}}
---
title: A holder who becomes unconscious lets go
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {actor: ana, action: grapple, target: bo, rolls: {ana.contest: 6, bo.contest: 5}}
  - {action: set_condition, target: ana, condition: unconscious,
     expect: {holds: []}}
---
title: A holder who becomes helpless lets go
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {actor: ana, action: grapple, target: bo, rolls: {ana.contest: 6, bo.contest: 5}}
  - {action: set_condition, target: ana, condition: helpless,
     expect: {holds: []}}
