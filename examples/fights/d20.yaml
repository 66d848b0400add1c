# A kicker who must stay on her feet, against a heavier man who wants her off them.
title: The courier and the bouncer
ruleset: d20
combatants:
  - id: juno
    name: Juno
    position: [0, 0]
    sheet:
      level: 6
      attacks: 5
      hp: 24
      sdc: 30
      pp: 18
      damage_bonus: 2
      spd: 16
      weight: 130
      bonuses: {strike: 3, dodge: 4, parry: 4, initiative: 2}
      actions: {roll_with_impact: 1, maintain_balance: 1, critical_strike: 1, automatic_parry: 1}
      advanced_attacks: [snap_kick, axe_kick]
  - id: brannock
    name: Brannock
    position: [6, 0]
    sheet:
      level: 6
      attacks: 4
      hp: 32
      sdc: 24
      ps: 20
      weight: 240
      damage_bonus: 2
      bonuses: {strike: 2, parry: 2, tackle: 3, throw: 3}
      actions: {tackle: 1, throw: 1, hold: 1, choke: 1, crush: 1, knockout: 1, automatic_parry: 1}
