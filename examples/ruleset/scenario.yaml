title: A heavy blow fells, and the prone cannot duck
ruleset: brawl
options: {order: [ana, bo], duck_needs: 4}
combatants:
  - {id: ana, sheet: {grit: 12, might: 1}}
  - {id: bo, sheet: {grit: 8}}
steps:
  - {actor: ana, action: punch, target: bo, answers: {bo: [duck]},
     rolls: {ana.attack: 3, bo.defense: 3, ana.damage: 5},
     expect: {combatants: {bo: {hp: 3, is: [prone]}}}}
  - {actor: bo, action: punch, target: ana, answers: {ana: [duck]},
     rolls: {bo.attack: 4, ana.defense: 4},
     expect: {combatants: {ana: {hp: 12}}}}
  - {actor: ana, action: punch, target: bo, never_offered: {bo: [duck]},
     rolls: {ana.attack: 3, ana.damage: 3},
     expect: {combatants: {bo: {hp: 0, is: [unconscious]}}}}
