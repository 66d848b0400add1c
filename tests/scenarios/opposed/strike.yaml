title: A strike must beat Reflex, and a weapon named like the skill deals its damage
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {actor: ana, action: strike, target: bo, skill: staff, rolls: {ana.contest: 10, bo.contest: 9}, refused: invalid}
  - {actor: ana, action: strike, target: bo, skill: staff, rolls: {ana.contest: 8, bo.contest: 8, ana.damage: 8},
     expect: {combatants: {bo: {hp: 10}}}}
  - {action: end_round}
  - {actor: ana, action: strike, target: bo, skill: staff, rolls: {ana.contest: 9, bo.contest: 8, ana.damage: 8},
     expect: {combatants: {bo: {hp: 1}}}}
---
title: An unarmed strike deals 1d4
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {actor: ana, action: strike, target: bo, attack: unarmed, rolls: {ana.contest: 12, bo.contest: 8, ana.damage: 5}, refused: invalid}
  - {actor: ana, action: strike, target: bo, attack: unarmed, rolls: {ana.contest: 12, bo.contest: 8, ana.damage: 4},
     expect: {combatants: {bo: {hp: 6}}}}
  - {action: end_round}
  - {actor: ana, action: strike, target: bo, attack: unarmed, weapon: staff, refused: not_allowed}
  - {actor: ana, action: strike, target: bo, skill: unarmed, rolls: {ana.contest: 4, bo.contest: 3, ana.damage: 4},
     expect: {combatants: {bo: {hp: 2}}}}
---
title: A strike uses the weapon named like its skill, or else the first in hand
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {blades: 1d10, club: 1d8},
      weapons: [{id: knife, damage: 1d6+1}, {id: club, damage: 1d6}]}}
  - {id: bo, sheet: {health: 20}}
steps:
  - {actor: ana, action: strike, target: bo, skill: blades, rolls: {ana.contest: 5, bo.contest: 4, ana.damage: 6},
     expect: {combatants: {bo: {hp: 13}}}}
  - {action: end_round}
  - {actor: ana, action: strike, target: bo, skill: club, rolls: {ana.contest: 5, bo.contest: 4, ana.damage: 6},
     expect: {combatants: {bo: {hp: 7}}}}
---
title: A weapon can be used with another skill, but only while in hand
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {actor: ana, action: strike, target: bo, skill: brawn, weapon: staff, rolls: {ana.contest: 12, bo.contest: 8, ana.damage: 5},
     expect: {combatants: {bo: {hp: 4}}}}
  - {action: end_round}
  - {actor: ana, action: drop, item: staff}
  - {actor: ana, action: strike, target: bo, weapon: staff, refused: not_allowed}
  - {actor: ana, action: strike, target: bo, skill: staff, rolls: {ana.contest: 9, bo.contest: 8, ana.damage: 2},
     expect: {combatants: {bo: {hp: 2}}}}
---
title: A weapon keeps its damage in other hands, and a missing skill is 1d4
ruleset: opposed
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {actor: ana, action: drop, item: staff}
  - {actor: bo, action: pick_up, item: staff}
  - {action: end_round}
  - {actor: bo, action: strike, target: ana, weapon: staff, rolls: {ana.contest: 1, bo.contest: 5}, refused: invalid}
  - {actor: bo, action: strike, target: ana, weapon: staff, rolls: {ana.contest: 1, bo.contest: 4, bo.damage: 8},
     expect: {combatants: {ana: {hp: 1}}}}
---
title: A table sets unarmed damage, and damage is never below zero
ruleset: opposed
options: {turns: free, unarmed_damage: 1d6-3}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {actor: ana, action: strike, target: bo, attack: unarmed, rolls: {ana.contest: 2, bo.contest: 1, ana.damage: 1},
     expect: {combatants: {bo: {hp: 10}}}}
  - {action: end_round}
  - {actor: ana, action: strike, target: bo, attack: unarmed, rolls: {ana.contest: 2, bo.contest: 1, ana.damage: 6},
     expect: {combatants: {bo: {hp: 7}}}}
---
title: A strike is lethal unless it says otherwise, and in version 1 the unconscious still roll
ruleset: opposed
ruleset_version: 1
options: {turns: free}
combatants:
  - {id: ana, sheet: {health: 10, skills: {brawn: 2d6, reflex: 1d6, staff: 1d10}, weapons: [{id: staff, damage: 1d8+1}]}}
  - {id: bo, sheet: {health: 10, skills: {brawn: 1d12, reflex: 1d8}, weapons: [{id: knife, damage: 1d4}]}}
steps:
  - {action: damage, target: bo, amount: 19}
  - {actor: ana, action: strike, target: bo, attack: unarmed, lethal: false, rolls: {ana.contest: 2, bo.contest: 1, ana.damage: 4},
     expect: {combatants: {bo: {hp: -13, not: [dead]}}}}
  - {action: end_round}
  - {actor: ana, action: strike, target: bo, attack: unarmed, rolls: {ana.contest: 2, bo.contest: 2, ana.damage: 1},
     expect: {combatants: {bo: {hp: -13, not: [dead]}}}}
  - {action: end_round}
  - {actor: ana, action: strike, target: bo, attack: unarmed, rolls: {ana.contest: 2, bo.contest: 1, ana.damage: 1},
     expect: {combatants: {bo: {is: [dead]}}}}
