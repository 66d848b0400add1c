title: "Success: a grab, then a critical snap kick, for one attack"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {grab_kick: 1}, advanced_attacks: [snap_kick], damage_bonus: 1}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: grab_kick, target: bo, rolls: {ana.attack: [5, 2], ana.damage: 11},
     expect: {combatants: {bo: {hp: 17}, ana: {actions_left: 5}}, holds: [{holder: ana, held: bo, state: grappled}]}}
---
title: "Success: the kick is defended at -5, on top of the grapple's +3 and -4"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {grab_kick: 1}, advanced_attacks: [snap_kick]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: grab_kick, target: bo, answers: {bo: [decline, dodge]},
     rolls: {ana.attack: [12, 5], bo.defense: 17, ana.damage: 2},
     expect: {combatants: {bo: {hp: 28}}}}
---
title: "Failure: one point more stops the kick, and the grapple stays"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {grab_kick: 1}, advanced_attacks: [snap_kick]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: grab_kick, target: bo, answers: {bo: [decline, dodge]},
     rolls: {ana.attack: [12, 5], bo.defense: 18},
     expect: {combatants: {bo: {hp: 30, is: [grappled]}}}}
---
title: "Failure: no grab, no kick"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {grab_kick: 1}, advanced_attacks: [snap_kick]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: ana, action: grab_kick, target: bo, rolls: {ana.attack: [4, 20]},
     expect: {combatants: {bo: {hp: 30}}, holds: []}}
  - {actor: ana, action: grab_kick, target: bo, answers: {bo: [dodge]},
     rolls: {ana.attack: [10, 20], bo.defense: 11},
     expect: {combatants: {bo: {hp: 30}}, holds: []}}
---
title: "Restriction: it needs a grab to begin with, and a leg to kick with"
ruleset: d20
options: {turns: free}
combatants:
  - {id: ana, sheet: {level: 6, attacks: 6, hp: 30,
      actions: {grab_kick: 1}, advanced_attacks: [snap_kick]}}
  - {id: bo, sheet: {level: 6, attacks: 6, hp: 30, actions: {entangle: 1}}}
  - {id: cy, sheet: {level: 6, attacks: 6, hp: 30}}
steps:
  - {actor: bo, action: entangle, target: ana, part: leg, rolls: {bo.attack: 12}}
  - {actor: ana, action: grab_kick, target: bo, refused: not_allowed}
  - {actor: bo, action: release, target: ana}
  - {actor: ana, action: grab, target: cy, rolls: {ana.attack: 12}}
  - {actor: ana, action: grab_kick, target: cy, refused: not_allowed}
