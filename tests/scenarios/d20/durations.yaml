title: A short knockout leaves a long stun to run
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {knockout: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: strike, target: bo, declare: knockout, rolls: {ana.attack: 20, ana.damage: 1, bo.pain: 14, ana.duration: 3}}
  - {actor: ana, action: strike, target: bo, declare: knockout, rolls: {ana.attack: 20, ana.damage: 1, bo.pain: 13, ana.duration: 1}}
  - {action: end_round,
     expect: {combatants: {bo: {is: [stunned], marks: {stunned_rounds: 2}}}}}
  - {action: end_round,
     expect: {combatants: {bo: {is: [stunned]}}}}
  - {action: end_round,
     expect: {combatants: {bo: {not: [stunned]}}}}
---
title: A one-round stun ends with the round in which its bearer still had a turn
ruleset: d20
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {level: 12, hp: 40, attacks: 1, actions: {knockout: 1}}}
  - {id: bo, sheet: {level: 12, hp: 40, attacks: 1}}
steps:
  - {actor: ana, action: strike, target: bo, declare: knockout, rolls: {ana.attack: 20, ana.damage: 1, bo.pain: 14, ana.duration: 1},
     expect: {combatants: {bo: {is: [stunned]}}}}
  - {actor: bo, action: pass,
     expect: {round: 2, combatants: {bo: {not: [stunned]}}}}
---
title: Someone who is knocked out and then choked wakes only after the choke
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {knockout: 1, choke: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: strike, target: bo, declare: knockout, rolls: {ana.attack: 20, ana.damage: 1, bo.pain: 13, ana.duration: 1}}
  - {actor: ana, action: choke, target: bo, rolls: {ana.attack: 12}}
  - {action: end_round}
  - {action: end_round,
     expect: {combatants: {bo: {is: [unconscious]}}}}
  - {actor: ana, action: release, target: bo}
  - {action: end_round,
     expect: {combatants: {bo: {not: [unconscious]}}}}
---
title: Nor does healing wake someone until the choke is over
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {choke: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: choke, target: bo, rolls: {ana.attack: 12}}
  - {action: damage, target: bo, amount: 40}
  - {action: heal, target: bo, amount: 5,
     expect: {combatants: {bo: {is: [unconscious]}}}}
  - {actor: ana, action: release, target: bo}
  - {action: end_round,
     expect: {combatants: {bo: {not: [unconscious]}}}}
---
title: Nor does regeneration
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {choke: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40, regeneration: 3}}
steps:
  - {actor: ana, action: choke, target: bo, rolls: {ana.attack: 12}}
  - {action: damage, target: bo, amount: 40}
  - {action: end_round,
     expect: {combatants: {bo: {hp: 3, is: [unconscious]}}}}
  - {actor: ana, action: release, target: bo}
  - {action: end_round,
     expect: {combatants: {bo: {not: [unconscious]}}}}
---
title: A timed unconsciousness ends at 1 hit point, and not at 0
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {action: set_condition, target: ana, condition: unconscious, rounds: 1}
  - {action: set_condition, target: bo, condition: unconscious, rounds: 1}
  - {action: damage, target: ana, amount: 39}
  - {action: damage, target: bo, amount: 40}
  - {action: end_round,
     expect: {combatants: {ana: {not: [unconscious]}, bo: {is: [unconscious]}}}}
  - {action: heal, target: bo, amount: 1,
     expect: {combatants: {bo: {not: [unconscious]}}}}
---
title: With free turns, the paralysed can only pass, once for each lost action
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {paralysis: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: paralysis, target: bo, rolls: {ana.attack: 14, ana.duration: 2}}
  - {actor: bo, action: pass,
     expect: {combatants: {bo: {is: [paralyzed], marks: {paralyzed_actions: 1}}}}}
  - {actor: bo, action: strike, target: ana, refused: not_allowed}
  - {actor: bo, action: pass,
     expect: {combatants: {bo: {not: [paralyzed], actions_left: 4}}}}
---
title: A standing dodge ends after the rounds of the house rule, however often it is used
ruleset: d20
options: {turns: free, standing_defence_rounds: 2}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40, actions: {multiple_dodge: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [multiple_dodge]}, rolls: {ana.attack: 12, bo.defense: 13},
     expect: {combatants: {bo: {is: [multiple_dodge], marks: {multiple_dodge: 13}}}}}
  - {action: end_round}
  - {actor: ana, action: strike, target: bo, answers: {bo: [multiple_dodge]}, rolls: {ana.attack: 12, bo.defense: 1},
     expect: {combatants: {bo: {hp: 40, actions_left: 6}}}}
  - {action: end_round,
     expect: {combatants: {bo: {not: [multiple_dodge]}}}}
  - {actor: ana, action: strike, target: bo, answers: {bo: [multiple_dodge]}, rolls: {ana.attack: 12, bo.defense: 1, ana.damage: 1},
     expect: {combatants: {bo: {hp: 39, actions_left: 5}}}}
  - {action: end,
     expect: {combatants: {bo: {not: [multiple_dodge]}}}}
