title: "At 0 hit points one is unconscious, and below minus PE dead"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, sdc: 5, pe: 8}}
steps:
  - {action: damage, target: bo, amount: 34,
     expect: {combatants: {bo: {sdc: 0, hp: 1, conditions: []}}}}
  - {action: damage, target: bo, amount: 1,
     expect: {combatants: {bo: {is: [unconscious, prone]}}}}
  - {action: damage, target: bo, amount: 8,
     expect: {combatants: {bo: {hp: -8, is: [unconscious]}}}}
  - {action: damage, target: bo, amount: 1,
     expect: {combatants: {bo: {is: [dead]}}}}
---
title: "One who is out of hit points wakes only when healed above 0"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {knockout: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, declare: knockout,
     rolls: {ana.attack: 20, ana.damage: 1, bo.pain: 1, ana.duration: 1}}
  - {action: damage, target: bo, amount: 31}
  - {action: end_round,
     expect: {combatants: {bo: {hp: -2, is: [unconscious]}}}}
  - {action: heal, target: bo, amount: 2,
     expect: {combatants: {bo: {is: [unconscious]}}}}
  - {action: heal, target: bo, amount: 1,
     expect: {combatants: {bo: {conditions: [prone]}}}}
---
title: "Healing does not cut a knockout short"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {knockout: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, declare: knockout,
     rolls: {ana.attack: 20, ana.damage: 4, bo.pain: 1, ana.duration: 2}}
  - {action: heal, target: bo, amount: 4,
     expect: {combatants: {bo: {is: [unconscious]}}}}
---
title: "A condition that the game master clears takes its count with it"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {knockout: 1, paralysis: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, declare: knockout,
     rolls: {ana.attack: 20, ana.damage: 1, bo.pain: 20, ana.duration: 1}}
  - {actor: ana, action: paralysis, target: bo, rolls: {ana.attack: 14, ana.duration: 1}}
  - {action: clear_condition, target: bo, condition: stunned}
  - {action: clear_condition, target: bo, condition: paralyzed}
  - {action: set_condition, target: bo, condition: stunned}
  - {action: set_condition, target: bo, condition: paralyzed}
  - {action: end_round,
     expect: {combatants: {bo: {is: [stunned, paralyzed]}}}}
---
title: "A negative damage bonus never heals"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, damage_bonus: -3}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 12, ana.damage: 1},
     expect: {combatants: {bo: {hp: 30, sdc: 0}}}}
---
title: "Being knocked down gives no penalty"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {action: set_condition, target: ana, condition: prone}
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 5, ana.damage: 1},
     expect: {combatants: {bo: {hp: 29}}}}
  - {actor: bo, action: strike, target: ana, answers: {ana: [dodge]},
     rolls: {bo.attack: 12, ana.defense: 13},
     expect: {combatants: {ana: {hp: 30}}}}
---
title: "A holder who falls unconscious lets go, and breaks no joint"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {hold: 1, joint_lock: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: joint_lock, target: bo, part: elbow, rolls: {ana.attack: 12}}
  - {action: damage, target: ana, amount: 30,
     expect: {combatants: {bo: {hp: 30}}, holds: []}}
---
title: "A dazed choker cannot maintain"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {choke: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: choke, target: bo, rolls: {ana.attack: 12}}
  - {action: set_condition, target: ana, condition: stunned}
  - {actor: ana, action: maintain, target: bo, refused: not_allowed}
---
title: "Regeneration wakes those whom it lifts above 0 hit points, and never the dead"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, regeneration: 2}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, regeneration: 50}}
steps:
  - {action: damage, target: ana, amount: 32}
  - {action: damage, target: bo, amount: 41}
  - {action: end_round,
     expect: {combatants: {ana: {hp: 0, is: [unconscious]}, bo: {hp: -11, is: [dead]}}}}
  - {action: end_round,
     expect: {combatants: {ana: {hp: 2, not: [unconscious]}}}}
