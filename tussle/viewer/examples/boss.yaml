# The warden has thorns that nobody sees coming, and burns all who stand near once it is below half.
title: The kiln warden
ruleset: d20
options:
  end_when: last_team
  bounds: [[-2, -4], [9, 4]]
  terrain:
    pit: [[3, 2], [4, 2], [5, 2], [3, 3], [4, 3], [5, 3], [3, -2], [4, -2], [5, -2]]
    slag: [[2, -1], [2, 0], [2, 1]]
content:
  pools: {mana: 0}
  statuses:
    thorny:
      hidden: true
      when: {was_hit: [{damage: 2, who: other, if: {within: 1}}]}
    smouldering:
      takes: {fire: 0}
      when: {hurt: [{apply: white_hot, if: {below: {hp: 50%}}}, {clear: smouldering, if: {is: white_hot}}]}
    white_hot:
      begins: glows white-hot
      sheet: {damage_bonus: 2}
      takes: {fire: 0}
      against: {attack: 2}
      each_turn: [{damage: 1, type: fire, who: {within: 1, side: enemies}}]
    warded: {rounds: 3, absorbs: 12}
  zones:
    pit: {stops: true, when: {enter: [{damage: 3d6, type: fall}, {apply: prone}]}}
    slag: {costs: 2}
  actions:
    fireball:
      learned: true
      range: 6
      area: 1
      uses: {mana: 3}
      cooldown: 1
      then: [{damage: 4d6, type: explosion, resist: magic, half: true}]
    ward:
      learned: true
      range: 4
      side: allies
      uses: {mana: 2}
      then: [{apply: warded}]
    flicker:
      learned: true
      answers: defense
      uses: {mana: 2}
      then: [{avoid: true}]
    swat:
      learned: true
      like: strike
      cooldown: 2
      then: [{damage: 1d4}, {push: 2}]
combatants:
  - id: brenna
    name: Brenna
    team: party
    position: [0, 0]
    sheet:
      {level: 4, attacks: 3, hp: 20, sdc: 10, bonuses: {strike: 3, parry: 2}, actions: {roll_with_impact: 1},
       weapons: [{id: maul, damage: 2d4}]}
  - id: oswin
    name: Oswin
    team: party
    position: [-1, 1]
    sheet: {level: 4, attacks: 2, hp: 14, sdc: 4}
    full: {mana: 12}
    knows: [fireball, ward, flicker]
  - id: warden
    name: The warden
    position: [5, 0]
    sheet: {level: 6, attacks: 3, hp: 60, weight: 900, damage_bonus: 1, bonuses: {strike: 2},
            weapons: [{id: tongs, damage: 1d8}]}
    knows: [swat]
    carry: {conditions: [thorny, smouldering]}
