title: Lethal damage knocks out below zero, and kills at twice full health
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {action: damage, target: bo, amount: 10,
     expect: {combatants: {bo: {hp: 0, conditions: []}}}}
  - {action: damage, target: bo, amount: 1,
     expect: {combatants: {bo: {conditions: [prone, unconscious]}}}}
  - {action: damage, target: bo, amount: 8,
     expect: {combatants: {bo: {hp: -9, not: [dead]}}}}
  - {action: damage, target: bo, amount: 1,
     expect: {combatants: {bo: {conditions: [dead, prone]}}}}
---
title: Both kinds of damage count towards unconsciousness
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {action: damage, target: bo, amount: 5}
  - {action: damage, target: bo, amount: 5, lethal: false,
     expect: {combatants: {bo: {conditions: []}}}}
  - {action: damage, target: bo, amount: 1, lethal: false,
     expect: {combatants: {bo: {is: [unconscious]}}}}
---
title: A table sets how much lethal damage kills
ruleset: opposed
options: {turns: free, death_multiple: 3}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {action: damage, target: bo, amount: 29,
     expect: {combatants: {bo: {not: [dead]}}}}
  - {action: damage, target: bo, amount: 1,
     expect: {combatants: {bo: {is: [dead]}}}}
---
title: Healing to zero wakes
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {action: damage, target: bo, amount: 12}
  - {action: heal, target: bo, amount: 1,
     expect: {combatants: {bo: {hp: -1, is: [unconscious]}}}}
  - {action: heal, target: bo, amount: 1,
     expect: {combatants: {bo: {hp: 0, conditions: [prone]}}}}
---
title: Healing takes non-lethal damage first
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {action: damage, target: bo, amount: 6}
  - {action: damage, target: bo, amount: 3, lethal: false}
  - {action: heal, target: bo, amount: 3,
     expect: {combatants: {bo: {marks: {lethal_damage: 6}}}}}
  - {action: heal, target: bo, amount: 2,
     expect: {combatants: {bo: {marks: {lethal_damage: 4}}}}}
  - {action: damage, target: bo, amount: 15,
     expect: {combatants: {bo: {not: [dead]}}}}
  - {action: damage, target: bo, amount: 1,
     expect: {combatants: {bo: {is: [dead]}}}}
---
title: Healing that restores nothing wakes nobody
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {action: set_condition, target: bo, condition: unconscious}
  - {action: heal, target: bo, amount: 5,
     expect: {combatants: {bo: {hp: 10, is: [unconscious]}}}}
---
title: A correction that crosses zero knocks out or wakes
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {action: correct, author: mod, reason: A miscount, target: bo, pools: {hp: 0},
     expect: {combatants: {bo: {conditions: []}}}}
  - {action: correct, author: mod, reason: A miscount, target: bo, pools: {hp: -1},
     expect: {combatants: {bo: {is: [unconscious]}}}}
  - {action: correct, author: mod, reason: A miscount, target: bo, pools: {hp: 0},
     expect: {combatants: {bo: {not: [unconscious]}}}}
