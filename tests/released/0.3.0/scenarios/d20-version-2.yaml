title: Someone choked senseless dies on the next maintain, even if a round ends in between
ruleset: d20
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {level: 12, hp: 40, actions: {choke: 1}, attacks: 2}}
  - {id: bo, sheet: {level: 12, hp: 40, pe: 1, attacks: 1}}
steps:
  - {actor: ana, action: choke, target: bo, rolls: {ana.attack: 12}}
  - {actor: bo, action: pass}
  - {actor: ana, action: maintain, target: bo, rolls: {ana.damage: 1, bo.pain: 2, ana.duration: 1}, expect: {round: 2, turn: ana}}
  - {actor: ana, action: maintain, target: bo, rolls: {ana.damage: 1, bo.pain: 20}, expect: {combatants: {bo: {is: [dead]}}}}
---
title: When the victim of a standing body hold is knocked down, the holder cannot stay on her feet
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {hold: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: cy, position: [2, 0], sheet: {level: 12, attacks: 6, hp: 40, actions: {tackle: 1}}}
steps:
  - {actor: ana, action: hold, target: bo, part: body, rolls: {ana.attack: 12}}
  - {actor: cy, action: tackle, target: bo, rolls: {cy.attack: 12, cy.damage: 1}, expect: {combatants: {bo: {is: [prone, held]}, ana: {is: [prone]}}}}
---
title: Any damaging offensive action can be pulled, and so can a crush
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {crush: 1, pull_punch: 1}, damage_bonus: 4}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: crush, target: bo, declare: pull_punch, rolls: {ana.attack: 12}}
  - {actor: ana, action: maintain, target: bo, rolls: {ana.damage: 4}, expect: {combatants: {bo: {hp: 38}}}}
---
title: A leaper who is attacked before her three attacks are over may break off and dodge
ruleset: d20
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {leap_attack: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: leap_attack, targets: [bo], rolls: {ana.attack: 12, ana.damage: 1}}
  - {actor: bo, action: strike, target: ana, answers: {ana: [dodge]}, rolls: {bo.attack: 8, ana.defense: 18, bo.damage: 3}, expect: {combatants: {ana: {hp: 40}}}}
---
title: With free turns, paralysis for one action does not cost a whole round of six
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {paralysis: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: paralysis, target: bo, rolls: {ana.attack: 15, ana.duration: 1}}
  - {actor: bo, action: pass, expect: {combatants: {bo: {not: [paralyzed], actions_left: 5}}}}
---
title: With parry_for anyone, a stranger in the target's square may parry for them
ruleset: d20
options: {turns: free, parry_for: anyone}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: cy, sheet: {level: 12, attacks: 6, hp: 40}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {cy: [parry]}, rolls: {ana.attack: 12, cy.defense: 15, ana.damage: 2}, expect: {combatants: {bo: {hp: 40}}}}
---
title: Dropping what the free hand holds does not let an entangled arm attack
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40, actions: {entangle: 1}}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40, weapons: [{id: sword, damage: 1d8, kind: edged}, {id: knife, damage: 1d4, kind: edged}]}}
steps:
  - {actor: ana, action: entangle, target: bo, part: left_arm, rolls: {ana.attack: 12}}
  - {actor: bo, action: strike, target: ana, weapon: knife, refused: not_allowed}
  - {actor: bo, action: drop, item: sword}
  - {actor: bo, action: strike, target: ana, weapon: knife, refused: not_allowed}
---
title: The Strike inside a combination can be pulled like any other
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 12, attacks: 6, hp: 40}}
  - {id: bo, sheet: {level: 12, attacks: 6, hp: 40, actions: {pull_punch: 1, reverse_turning_kick: 1}, advanced_attacks: [snap_kick], damage_bonus: 4}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [{action: reverse_turning_kick, declare: pull_punch}]}, rolls: {ana.attack: 8, bo.defense: 15, bo.attack: 15, bo.damage: 6}, expect: {combatants: {ana: {hp: 37}}}}
---
title: Damage dice may have a multiplier
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 1, attacks: 2, hp: 20, weapons: [{id: maul, damage: 1d4x10}]}}
  - {id: bo, sheet: {level: 1, attacks: 2, hp: 50}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: maul, rolls: {ana.attack: 15, ana.damage: 2}, expect: {combatants: {bo: {hp: 30}}}}
---
title: A one-round stun from the round's last blow still costs the victim a turn
ruleset: d20
options: {order: [bo, ana]}
combatants:
  - {id: bo, sheet: {level: 8, attacks: 1, hp: 30}}
  - {id: ana, sheet: {level: 8, attacks: 1, hp: 30, actions: {knockout: 2}}}
steps:
  - {actor: bo, action: pass}
  - {actor: ana, action: strike, target: bo, declare: knockout, rolls: {ana.attack: 20, ana.damage: 1, bo.pain: 19, ana.duration: 1}, expect: {round: 2, combatants: {bo: {is: [stunned]}}}}
---
title: A leap lands on its third turn
ruleset: d20
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 4, hp: 20, actions: {leap_attack: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 4, hp: 20}}
steps:
  - {actor: ana, action: leap_attack, targets: [bo], rolls: {ana.attack: 12, ana.damage: 1}, expect: {turn: bo, combatants: {bo: {hp: 20}}}}
  - {actor: bo, action: pass, expect: {turn: bo, combatants: {bo: {hp: 20}}}}
  - {actor: bo, action: pass, rolls: {ana.attack: 12, ana.damage: 1}, expect: {combatants: {bo: {hp: 16}}}}
