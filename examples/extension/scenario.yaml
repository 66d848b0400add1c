title: Venom bites three times, through armour
ruleset: fangs
options: {turns: free}
combatants:
  - {id: adder, sheet: {st: 3, dx: 13, ht: 11, venom: 2}}
  - {id: bo, sheet: {st: 12, dx: 10, ht: 10, armor: [{dr: 5}]}}
steps:
  - {actor: bo, action: bite, target: adder, refused: not_allowed}
  - {actor: adder, action: bite, target: bo, rolls: {adder.attack: 10}, expect: {combatants: {bo: {is: [envenomed]}}}}
  - {action: end_round}
  - {action: end_round, expect: {combatants: {bo: {hp: 8, is: [envenomed]}}}}
  - {action: end_round, expect: {combatants: {bo: {hp: 6, not: [envenomed]}}}}
