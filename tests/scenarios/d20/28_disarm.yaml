title: "Success: the weapon goes to an empty hand"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {disarm: 1}, bonuses: {disarm: 2}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: club, damage: 1d6, kind: blunt}, {id: sword, damage: 1d8, kind: edged}]}}
steps:
  - {actor: ana, action: disarm, target: bo, item: sword, rolls: {ana.attack: 3},
     expect: {combatants: {ana: {holding: [sword], actions_left: 5}, bo: {holding: [club]}}}}
  - {actor: ana, action: strike, target: bo, weapon: sword, rolls: {ana.attack: 12, ana.damage: 8},
     expect: {combatants: {bo: {hp: 22}}}}
---
title: "Success: with no empty hand it falls at the disarmer's feet"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {disarm: 1}, weapons: [{id: staff, damage: 1d6, hands: 2}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: sword, damage: 1d8, kind: edged}]}}
steps:
  - {actor: ana, action: disarm, target: bo, item: sword, rolls: {ana.attack: 5},
     expect: {combatants: {bo: {holding: []}}, ground: [{item: sword, position: [0, 0]}]}}
  - {actor: bo, action: pick_up, item: sword,
     expect: {combatants: {bo: {holding: [sword], actions_left: 5}}}}
---
title: "Success: as a defence it stops the blow and takes the weapon"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: sword, damage: 1d8, kind: edged}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {disarm: 1}, bonuses: {disarm: 2}}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: sword, answers: {bo: [disarm]},
     rolls: {ana.attack: 12, bo.defense: 11},
     expect: {combatants: {bo: {hp: 30, holding: [sword], actions_left: 5}, ana: {holding: []}}}}
---
title: "Failure: it misses under 5, and it can be dodged, or parried with something else"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {disarm: 1}, bonuses: {strike: 5}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: sword, damage: 1d8, kind: edged}, {id: club, damage: 1d6, kind: blunt}]}}
steps:
  - {actor: ana, action: disarm, target: bo, item: sword, rolls: {ana.attack: 4}}
  - {actor: ana, action: disarm, target: bo, item: sword, answers: {bo: [dodge]},
     rolls: {ana.attack: 10, bo.defense: 11}}
  - {actor: ana, action: disarm, target: bo, item: sword,
     answers: {bo: [{action: parry, weapon: club}]}, rolls: {ana.attack: 10, bo.defense: 11},
     expect: {combatants: {bo: {holding: [sword, club]}}}}
---
title: "Failure: as a defence, a tie is a hit"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: sword, damage: 1d8, kind: edged}]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {disarm: 1}}}
steps:
  - {actor: ana, action: strike, target: bo, weapon: sword, answers: {bo: [disarm]},
     rolls: {ana.attack: 12, bo.defense: 12, ana.damage: 5},
     expect: {combatants: {bo: {hp: 25}, ana: {holding: [sword]}}}}
---
title: "Restriction: a parry with the very weapon always fails"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {disarm: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: sword, damage: 1d8, kind: edged}]}}
steps:
  - {actor: ana, action: disarm, target: bo, item: sword,
     answers: {bo: [{action: parry, weapon: sword}]}, rolls: {ana.attack: 5, bo.defense: 20},
     expect: {combatants: {bo: {holding: [], actions_left: 5}}}}
---
title: "Restriction: it needs a weapon that is held, and not secured"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {disarm: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: claw, damage: 1d4, kind: edged, secured: true}]}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: disarm, target: bo, item: claw, refused: not_allowed}
  - {actor: ana, action: disarm, target: cy, refused: not_allowed}
  - {actor: bo, action: drop, item: claw, refused: not_allowed}
  - {actor: bo, action: strike, target: ana, weapon: claw, never_offered: {ana: [disarm]},
     rolls: {bo.attack: 12}}
  - {actor: cy, action: strike, target: ana, never_offered: {ana: [disarm]},
     rolls: {cy.attack: 12}}
  - {action: set_condition, target: bo, condition: unconscious,
     expect: {combatants: {bo: {holding: [claw]}}}}
---
title: "Restriction: a weapon that is thrown in a simultaneous attack is not there to be taken"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {disarm: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
      weapons: [{id: stone, damage: 1d4, kind: thrown}]}}
steps:
  - {actor: ana, action: disarm, target: bo, item: stone,
     answers: {bo: [{action: simultaneous_attack, weapon: stone}]},
     rolls: {ana.attack: 12, bo.attack: 12, bo.damage: 2},
     expect: {combatants: {ana: {hp: 28, holding: []}}, ground: [{item: stone, position: [0, 0]}]}}
---
title: "Restriction: a bare parry is made with the weapon in hand, so it fails"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {disarm: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
     weapons: [{id: sword, damage: 1d8, kind: edged}]}}
steps:
  - {actor: ana, action: disarm, target: bo, item: sword,
     answers: {bo: [{action: parry, part: arm}]},
     rolls: {ana.attack: 5, bo.defense: 20},
     expect: {combatants: {bo: {holding: [sword]}}}}
  - {actor: ana, action: disarm, target: bo, item: sword,
     answers: {bo: [parry]},
     rolls: {ana.attack: 5, bo.defense: 20},
     expect: {combatants: {bo: {holding: []}}}}
---
title: "Success: the left arm has the second weapon, which a bare parry uses to save the first"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30, actions: {disarm: 1}}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30,
     weapons: [{id: sword, damage: 1d8}, {id: club, damage: 1d6}]}}
steps:
  - {actor: ana, action: disarm, target: bo, part: right_arm,
     answers: {bo: [parry]},
     rolls: {ana.attack: 5, bo.defense: 6},
     expect: {combatants: {bo: {holding: [sword, club]}}}}
  - {actor: ana, action: disarm, target: bo, part: left_arm,
     rolls: {ana.attack: 5},
     expect: {combatants: {bo: {holding: [sword]}}}}
  - {actor: ana, action: disarm, target: bo, part: left_arm, refused: not_allowed}
