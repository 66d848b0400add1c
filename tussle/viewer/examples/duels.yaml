# An evenly matched duel for each ruleset.
- title: Sword against wrestler
  ruleset: 3d6
  combatants:
    - id: edda
      name: Edda
      position: [0, 0]
      sheet:
        {st: 11, dx: 12, ht: 11, skills: {shortsword: 14},
         weapons: [{id: shortsword, damage: 1d+1, type: cutting, skill: shortsword}]}
    - id: rurik
      name: Rurik
      position: [2, 0]
      sheet: {st: 13, dx: 12, ht: 12, skills: {wrestling: 16}, armor: [{dr: 2, kind: flexible, parts: [torso]}]}

- title: Kicks against throws
  ruleset: d20
  combatants:
    - id: mika
      name: Mika
      position: [0, 0]
      sheet:
        {level: 4, attacks: 5, hp: 17, sdc: 8, damage_bonus: 2, weight: 140, bonuses: {strike: 3, dodge: 3, parry: 3},
         actions: {roll_with_impact: 1, automatic_parry: 1}, advanced_attacks: [snap_kick]}
    - id: osric
      name: Osric
      position: [2, 0]
      sheet:
        {level: 4, attacks: 4, hp: 19, sdc: 8, ps: 18, damage_bonus: 2, weight: 210,
         bonuses: {strike: 2, parry: 2, throw: 1}, actions: {throw: 1, hold: 1, automatic_parry: 1}}

- title: Staff against club
  ruleset: opposed
  combatants:
    - id: wren
      name: Wren
      position: [0, 0]
      sheet: {health: 12, skills: {staff: 1d10, reflex: 1d8, brawn: 1d6}, weapons: [{id: staff, damage: 1d6}]}
    - id: hob
      name: Hob
      position: [3, 0]
      sheet: {health: 14, skills: {club: 1d8, reflex: 1d8, brawn: 1d8}, weapons: [{id: club, damage: 1d6}]}
