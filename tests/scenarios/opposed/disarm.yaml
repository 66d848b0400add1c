title: A disarm is Brawn against Brawn, and the item falls in the target's square
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {actor: ana, action: grapple, target: bo, rolls: {ana.contest: 6, bo.contest: 5}}
  - {action: end_round}
  - {actor: ana, action: disarm, target: bo, item: knife, rolls: {ana.contest: 12, bo.contest: 12},
     expect: {combatants: {bo: {holding: [knife]}}}}
  - {action: end_round}
  - {actor: ana, action: disarm, target: bo, item: knife, rolls: {ana.contest: 12, bo.contest: 11},
     expect: {ground: [{item: knife, position: [1, 0]}], combatants: {bo: {holding: [], is: [grappled]}}}}
  - {action: end_round}
  - {actor: ana, action: disarm, target: bo, item: knife, refused: not_allowed}
---
title: Either side of a grapple can be disarmed, also by a third party
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
  - {id: cy, position: [2, 0], sheet: {health: 10}}
steps:
  - {actor: ana, action: grapple, target: bo, rolls: {ana.contest: 6, bo.contest: 5}}
  - {actor: cy, action: disarm, target: bo, item: knife, rolls: {cy.contest: 2, bo.contest: 1},
     expect: {combatants: {bo: {holding: []}}}}
  - {actor: bo, action: disarm, target: ana, item: staff, rolls: {ana.contest: 2, bo.contest: 3},
     expect: {combatants: {ana: {holding: []}}}}
---
title: The unconscious keep what they hold, and are disarmed with no roll
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {action: set_condition, target: bo, condition: unconscious,
     expect: {combatants: {bo: {holding: [knife]}}}}
  - {actor: ana, action: disarm, target: bo, item: knife, rolls: {ana.contest: 2, bo.contest: 12},
     expect: {combatants: {bo: {holding: []}}}}
---
title: The helpless keep what they hold, and are disarmed with no roll
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {action: set_condition, target: bo, condition: helpless,
     expect: {combatants: {bo: {holding: [knife]}}}}
  - {actor: ana, action: disarm, target: bo, item: knife, rolls: {ana.contest: 2, bo.contest: 12},
     expect: {combatants: {bo: {holding: []}}}}
---
title: Being prone, stunned or paralyzed is not enough to be disarmed
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {action: set_condition, target: bo, condition: prone}
  - {action: set_condition, target: bo, condition: stunned}
  - {action: set_condition, target: bo, condition: paralyzed}
  - {actor: ana, action: disarm, target: bo, item: knife, refused: not_allowed}
---
title: The dead drop what they hold
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {action: set_condition, target: bo, condition: dead,
     expect: {combatants: {bo: {holding: []}}}}
---
title: Picking up costs an action and needs a free hand, and dropping is free
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
  - {id: cy, position: [2, 0], sheet: {health: 10, weapons: [{id: cup, damage: 1d2}]}}
steps:
  - {actor: bo, action: drop, item: knife,
     expect: {combatants: {bo: {holding: [], actions_left: 1}}}}
  - {actor: cy, action: drop, item: cup}
  - {actor: ana, action: pick_up, item: cup, refused: not_allowed}
  - {actor: ana, action: pick_up, item: knife,
     expect: {combatants: {ana: {holding: [staff, knife], actions_left: 0}}}}
  - {actor: bo, action: pick_up, item: cup}
  - {actor: bo, action: drop, item: cup}
  - {action: end_round}
  - {actor: ana, action: pick_up, item: cup, refused: not_allowed}
  - {actor: ana, action: drop, item: staff}
  - {actor: ana, action: pick_up, item: cup,
     expect: {combatants: {ana: {holding: [knife, cup]}}}}
