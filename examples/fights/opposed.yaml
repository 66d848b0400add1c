# One against two, with a wall between them at the start.
title: The warden and the smugglers
ruleset: opposed
options:
  obstacles: [[4, -2], [4, -1], [4, 0], [4, 1], [4, 2]]
combatants:
  - id: maren
    name: Maren
    position: [0, 0]
    sheet:
      health: 18
      skills: {staff: 1d12, reflex: 1d8, brawn: 1d8}
      weapons: [{id: staff, damage: 1d8}]
  - id: pike
    name: Pike
    team: Smugglers
    position: [8, -1]
    sheet:
      health: 10
      skills: {knife: 1d10, reflex: 1d8, brawn: 1d6}
      weapons: [{id: knife, damage: 1d6}]
  - id: oxley
    name: Oxley
    team: Smugglers
    position: [8, 1]
    sheet:
      health: 14
      skills: {club: 1d8, reflex: 1d6, brawn: 1d12}
      weapons: [{id: club, damage: 1d6}]
