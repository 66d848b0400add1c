title: Dropping the sword from a held right arm does not put its -4 on the knife in the free left hand
ruleset: 3d6
options: {turns: free}
combatants:
  - {id: ana, sheet: {st: 12, dx: 12, ht: 12, attacks: 6, telekinesis: {grapple: 22, shove: 21, st: 32, snap: 26, shove_damage: 3d+3, snap_damage: 5d+2, range: 10}, hp: 30}}
  - {id: bo, sheet: {st: 12, dx: 12, ht: 12, attacks: 6, weapons: [{id: sword, damage: 1d, type: cutting}, {id: knife, damage: 1d, type: cutting}]}}
steps:
  - {actor: ana, action: grapple, target: bo, part: right_arm, using: telekinesis, rolls: {ana.attack: 7}}
  - {actor: bo, action: strike, target: ana, weapon: knife, rolls: {bo.attack: 11, bo.damage: 2}, expect: {combatants: {ana: {hp: 27}}}}
  - {actor: bo, action: drop, item: sword}
  - {actor: bo, action: strike, target: ana, weapon: knife, rolls: {bo.attack: 11, bo.damage: 2}, expect: {combatants: {ana: {hp: 24}}}}
---
title: A quick fighter who joins goes first from the next round on
ruleset: 3d6
options: {turns: ordered}
combatants:
  - {id: ana, sheet: {st: 12, dx: 12, ht: 12}}
  - {id: bo, sheet: {st: 12, ht: 12, dx: 10}}
steps:
  - {action: join, combatant: {id: cy, sheet: {st: 10, dx: 16, ht: 16}}}
  - {action: end_round, expect: {round: 2, turn: cy}}
---
title: An arm that is crippled already yields no more injury
ruleset: 3d6
options: {turns: free}
combatants:
  - {id: ana, sheet: {st: 12, dx: 12, ht: 12, attacks: 6, telekinesis: {grapple: 22, shove: 21, st: 32, snap: 26, shove_damage: 3d+3, snap_damage: 5d+2, range: 10}}}
  - {id: bo, sheet: {st: 12, dx: 12, ht: 12}}
steps:
  - {actor: ana, action: grapple, target: bo, part: left_arm, using: telekinesis, rolls: {ana.attack: 7}}
  - {actor: ana, action: wrench_limb, target: bo, part: left_arm, rolls: {ana.contest: 10, bo.contest: 10, ana.damage: 18, bo.knockdown: 8}}
  - {actor: ana, action: wrench_limb, target: bo, part: left_arm, rolls: {ana.contest: 10, bo.contest: 10, ana.damage: 18, bo.knockdown: 8}, expect: {combatants: {bo: {hp: 5}}}}
---
title: Someone can beat out the flames on a fallen friend
ruleset: 3d6
options: {turns: free}
combatants:
  - {id: ana, team: a, sheet: {st: 12, dx: 12, ht: 12}}
  - {id: bo, team: a, sheet: {st: 12, dx: 12, ht: 12}}
steps:
  - {action: damage, target: bo, amount: 7, type: burning, rolls: {bo.knockdown: 17}}
  - {actor: ana, action: extinguish, target: bo, rolls: {ana.check: 5}, expect: {combatants: {bo: {not: [burning]}}}}
---
title: An unconscious victim does not fight a choke with full ST
ruleset: 3d6
options: {turns: free}
combatants:
  - {id: ana, sheet: {st: 12, dx: 12, ht: 12, attacks: 6}}
  - {id: bo, sheet: {st: 16, dx: 12, ht: 10, hp: 12}}
steps:
  - {action: damage, target: bo, amount: 7, rolls: {bo.knockdown: 17}}
  - {actor: ana, action: grapple, target: bo, part: neck, rolls: {ana.attack: 7}}
  - {actor: ana, action: choke, target: bo, rolls: {ana.contest: 10, bo.contest: 10}, expect: {combatants: {bo: {is: [suffocating]}}}}
---
title: Four points do not shock a 60 HP giant
ruleset: 3d6
options: {turns: free, scaled_shock: true}
combatants:
  - {id: giant, sheet: {st: 30, dx: 12, ht: 10, hp: 60}}
  - {id: bo, sheet: {st: 10, dx: 10, ht: 10}}
steps:
  - {action: damage, target: giant, amount: 4}
  - {actor: giant, action: grapple, target: bo, rolls: {giant.attack: 10}, expect: {combatants: {bo: {is: [grappled]}}}}
---
title: The second parry with one weapon in a turn is at -4
ruleset: 3d6
options: {turns: free, repeat_parry_penalty: 4}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 10, attacks: 2}}
  - {id: bo, sheet: {st: 10, dx: 10, ht: 10, weapons: [{id: cane, damage: 1d, skill: 16}]}}
steps:
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 9, bo.defense: 10}, answers: {bo: [{action: parry, weapon: cane}]}, expect: {combatants: {bo: {hp: 10}}}}
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 9, bo.defense: 10, ana.damage: 5}, answers: {bo: [{action: parry, weapon: cane}]}, expect: {combatants: {bo: {hp: 8}}}}
---
title: Below a third of FP, dodge is halved
ruleset: 3d6
options: {turns: free, tired_halves: true}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 10}}
  - {id: bo, sheet: {st: 10, dx: 10, ht: 10, fp: 12, dodge: 8}}
steps:
  - {action: correct, author: gm, reason: A long march, target: bo, pools: {fp: 3}}
  - {actor: ana, action: strike, target: bo, rolls: {ana.attack: 9, bo.defense: 7, ana.damage: 5}, answers: {bo: [dodge]}, expect: {combatants: {bo: {hp: 8}}}}
---
title: A heavy blow bruises through soft armour that stops it
ruleset: 3d6
options: {turns: free, blunt_trauma: true}
combatants:
  - {id: ana, sheet: {st: 10, dx: 10, ht: 10}}
  - {id: bo, sheet: {st: 10, dx: 10, ht: 10, armor: [{dr: 12, kind: flexible}]}}
steps:
  - {action: damage, target: bo, amount: 10, type: crushing, expect: {combatants: {bo: {hp: 8}}}}
---
title: A shield on the ground protects nobody
ruleset: 3d6
options: {turns: free}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 10, attacks: 2}}
  - {id: bo, sheet: {st: 10, dx: 10, ht: 10, weapons: [{id: shield, damage: 1d-2, db: 2, block: 10}]}}
steps:
  - {actor: ana, action: strike, target: bo, answers: {bo: [dodge]}, rolls: {ana.attack: 9, bo.defense: 10, ana.damage: 5}, expect: {combatants: {bo: {hp: 10}}}}
  - {actor: bo, action: drop, item: shield}
  - {actor: ana, action: strike, target: bo, answers: {bo: [dodge]}, never_offered: {bo: [block]}, rolls: {ana.attack: 9, bo.defense: 10, ana.damage: 5}, expect: {combatants: {bo: {hp: 8}}}}
---
title: A step before a blow is free, and a charge is at -4
ruleset: 3d6
options: {turns: free}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 10}}
  - {id: bo, position: [2, 0], sheet: {st: 10, dx: 10, ht: 10, hp: 20}}
  - {id: cy, position: [7, 0], sheet: {st: 10, dx: 12, ht: 10, attacks: 2}}
steps:
  - {actor: ana, action: strike, target: bo, to: [1, 0], rolls: {ana.attack: 12, ana.damage: 5}, expect: {combatants: {bo: {hp: 18}, ana: {position: [1, 0]}}}}
  - {actor: cy, action: strike, target: bo, to: [3, 0], rolls: {cy.attack: 9, cy.damage: 5}, expect: {combatants: {bo: {hp: 18}, cy: {position: [3, 0]}}}}
---
title: A spear does not reach through a wall
ruleset: 3d6
options: {turns: free, obstacles: [[1, -1], [1, 0], [1, 1]]}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 10, weapons: [{id: spear, damage: 1d, reach: 2}]}}
  - {id: bo, position: [2, 0], sheet: {st: 10, dx: 10, ht: 10}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: spear, refused: not_allowed}
---
title: A correction to far below zero kills
ruleset: 3d6
options: {turns: free}
combatants:
  - {id: ana, sheet: {st: 10, dx: 10, ht: 10}}
  - {id: bo, sheet: {st: 10, dx: 10, ht: 10}}
steps:
  - {action: correct, author: desk, reason: A fall was missed, target: bo, pools: {hp: -50}, expect: {combatants: {bo: {is: [dead]}}}}
---
title: Four arms hold two victims
ruleset: 3d6
options: {turns: free}
combatants:
  - {id: ana, sheet: {st: 20, dx: 12, ht: 10, attacks: 3, arms: 4}}
  - {id: bo, sheet: {st: 10, dx: 10, ht: 10}}
  - {id: cy, sheet: {st: 10, dx: 10, ht: 10}}
  - {id: di, sheet: {st: 10, dx: 10, ht: 10}}
steps:
  - {actor: ana, action: grapple, target: bo, rolls: {ana.attack: 10}}
  - {actor: ana, action: grapple, target: cy, rolls: {ana.attack: 10}, expect: {holds: [{held: bo}, {held: cy}]}}
  - {actor: ana, action: grapple, target: di, refused: not_allowed}
---
title: A field that stops only physical blows lets fire through
ruleset: 3d6
options: {turns: free}
combatants:
  - {id: ana, sheet: {st: 10, dx: 10, ht: 10, armor: [{dr: 5, kind: force_field, except: [burning]}]}}
steps:
  - {action: damage, target: ana, amount: 2, expect: {combatants: {ana: {hp: 10}}}}
  - {action: damage, target: ana, amount: 2, type: burning, expect: {combatants: {ana: {hp: 8}}}}
