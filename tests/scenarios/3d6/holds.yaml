title: A wrestler takes down, pins, and holds on at ST + 10
ruleset: 3d6
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {st: 12, dx: 12, ht: 12, skills: {wrestling: 14}}}
  - {id: bo, sheet: {st: 13, dx: 11, ht: 11}}
steps:
  - {actor: ana, action: grapple, target: bo, answers: {bo: [parry]},
     rolls: {ana.attack: 14, bo.defense: 9},
     expect: {combatants: {ana: {position: [1, 0], is: [grappling]}, bo: {is: [grappled]}}}}
  - {actor: bo, action: pass}
  - {actor: ana, action: takedown, target: bo, rolls: {ana.contest: 10, bo.contest: 10},
     expect: {combatants: {bo: {is: [prone]}}}}
  - {actor: bo, action: pass}
  - {actor: ana, action: pin, target: bo, rolls: {ana.contest: 8, bo.contest: 10},
     expect: {holds: [{holder: ana, held: bo, state: pinned, part: torso}]}}
  - {actor: bo, action: stand, refused: not_allowed}
  - {actor: bo, action: break_free, target: ana, rolls: {bo.contest: 5, ana.contest: 14},
     expect: {combatants: {bo: {is: [pinned]}}}}
  - {actor: ana, action: pass}
  - {actor: bo, action: break_free, target: ana, rolls: {bo.contest: 5, ana.contest: 15},
     expect: {holds: []}}
---
title: A locked arm is wrenched until it is crippled, and drops its knife
ruleset: 3d6
options: {turns: free}
combatants:
  - {id: ana, sheet: {st: 14, dx: 12, ht: 12, attacks: 3, skills: {judo: 14}}}
  - {id: bo, sheet: {st: 10, dx: 12, ht: 10, weapons: [{id: knife, damage: 1d-1, type: cutting}]}}
steps:
  - {actor: ana, action: grapple, target: bo, part: right_arm, rolls: {ana.attack: 13}}
  - {actor: ana, action: arm_lock, target: bo, answers: {bo: [{action: parry, part: left_arm}]},
     rolls: {ana.attack: 14, bo.defense: 10},
     expect: {combatants: {bo: {is: [locked], holding: [knife]}}}}
  - {actor: ana, action: wrench_limb, target: bo,
     rolls: {ana.contest: 9, bo.contest: 10, ana.damage: 9, bo.knockdown: 10},
     expect: {combatants: {bo: {hp: 4, holding: [], not: [stunned]}}}}
