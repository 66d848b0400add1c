# Steel against skill: can the wrestler get a hold before the sword tells?
title: The duellist and the wrestler
ruleset: 3d6
combatants:
  - id: ilse
    name: Ilse
    position: [0, 0]
    sheet:
      st: 11
      dx: 12
      ht: 11
      skills: {shortsword: 14}
      weapons: [{id: shortsword, damage: 1d+1, type: cutting, skill: shortsword}]
  - id: torvald
    name: Torvald
    position: [4, 0]
    sheet:
      st: 13
      dx: 11
      ht: 12
      skills: {wrestling: 16}
      armor: [{dr: 2, kind: flexible, parts: [torso]}]
