title: 3d6, wrestler against sword
ruleset: 3d6
labels: {policies: choke snap}
combatants:
  - {id: torvald, position: [4, 0], sheet: {st: 13, dx: 11, ht: 12, skills: {wrestling: 16}, armor: [{dr: 2, kind: flexible, parts: [torso]}]}}
  - {id: ilse, position: [0, 0], sheet: {st: 11, dx: 12, ht: 11, skills: {shortsword: 14}, weapons: [{id: shortsword, damage: 1d+1, type: cutting, skill: shortsword}]}}
---
title: 3d6, sword against wrestler
ruleset: 3d6
combatants:
  - {id: ilse, position: [0, 0], sheet: {st: 11, dx: 12, ht: 11, skills: {shortsword: 14}, weapons: [{id: shortsword, damage: 1d+1, type: cutting, skill: shortsword}]}}
  - {id: torvald, position: [4, 0], sheet: {st: 13, dx: 11, ht: 12, skills: {wrestling: 16}, armor: [{dr: 2, kind: flexible, parts: [torso]}]}}
---
title: 3d6, archer against club
ruleset: 3d6
labels: {policies: shoot}
combatants:
  - {id: archer, position: [0, 0], sheet: {st: 10, dx: 12, ht: 11, move: 7, weapons: [{id: bow, damage: 1d, type: impaling, skill: 13, range: 50}]}}
  - {id: thug, position: [10, 0], sheet: {st: 13, dx: 12, ht: 12, move: 4, armor: [{dr: 1}], weapons: [{id: club, damage: 2d, skill: 14}]}}
---
title: 3d6, sheathed sword and potions
ruleset: 3d6
labels: {policies: choke}
content:
  actions:
    drink: {uses: potion, then: [{heal: 2d6}]}
combatants:
  - {id: guard, position: [0, 0], carry: {supplies: {potion: 2}}, sheet: {st: 11, dx: 11, ht: 11, weapons: [{id: sword, damage: 1d+2, type: cutting, skill: 13, in_hand: false}]}}
  - {id: raider, position: [1, 0], sheet: {st: 12, dx: 11, ht: 11, weapons: [{id: axe, damage: 1d+2, type: cutting, skill: 13}]}}
---
title: 3d6, brawler against mail
ruleset: 3d6
labels: {policies: choke snap}
combatants:
  - {id: brawler, position: [0, 0], sheet: {st: 14, dx: 12, ht: 12, skills: {brawling: 14, wrestling: 14}}}
  - {id: soldier, position: [1, 0], sheet: {st: 11, dx: 11, ht: 11, armor: [{dr: 5, parts: [torso]}], weapons: [{id: mace, damage: 1d+2, skill: 12}]}}
---
title: d20, bouncer against kicker
ruleset: d20
labels: {policies: choke}
combatants:
  - id: brannock
    position: [6, 0]
    sheet: {level: 6, attacks: 4, hp: 32, sdc: 24, ps: 20, weight: 240, damage_bonus: 2, bonuses: {strike: 2, parry: 2, tackle: 3, throw: 3},
            actions: {tackle: 1, throw: 1, hold: 1, choke: 1, crush: 1, knockout: 1, automatic_parry: 1}}
  - id: juno
    position: [0, 0]
    sheet: {level: 6, attacks: 5, hp: 24, sdc: 30, pp: 18, damage_bonus: 2, spd: 16, weight: 130, bonuses: {strike: 3, dodge: 4, parry: 4, initiative: 2},
            actions: {roll_with_impact: 1, maintain_balance: 1, critical_strike: 1, automatic_parry: 1}, advanced_attacks: [snap_kick, axe_kick]}
---
title: d20, kicker against bouncer
ruleset: d20
combatants:
  - id: juno
    position: [0, 0]
    sheet: {level: 6, attacks: 5, hp: 24, sdc: 30, pp: 18, damage_bonus: 2, spd: 16, weight: 130, bonuses: {strike: 3, dodge: 4, parry: 4, initiative: 2},
            actions: {roll_with_impact: 1, maintain_balance: 1, critical_strike: 1, automatic_parry: 1}, advanced_attacks: [snap_kick, axe_kick]}
  - id: brannock
    position: [6, 0]
    sheet: {level: 6, attacks: 4, hp: 32, sdc: 24, ps: 20, weight: 240, damage_bonus: 2, bonuses: {strike: 2, parry: 2, tackle: 3, throw: 3},
            actions: {tackle: 1, throw: 1, hold: 1, choke: 1, crush: 1, knockout: 1, automatic_parry: 1}}
---
title: d20, archer against axe
ruleset: d20
labels: {policies: shoot}
combatants:
  - {id: archer, position: [0, 0], sheet: {level: 3, attacks: 4, hp: 16, sdc: 10, spd: 20, bonuses: {strike: 2, dodge: 2}, weapons: [{id: bow, damage: 1d8, kind: arrow}]}}
  - {id: reaver, position: [12, 0], sheet: {level: 3, attacks: 4, hp: 20, sdc: 16, bonuses: {strike: 2, parry: 2}, weapons: [{id: axe, damage: 2d6, kind: edged}]}}
---
title: d20, venom against sabre
ruleset: d20
content:
  statuses:
    poisoned: {turns: 4, each_turn: [{damage: 2, direct: true}]}
  actions:
    sting: {like: strike, uses: venom, then: [{apply: poisoned}]}
combatants:
  - {id: assassin, position: [0, 0], carry: {supplies: {venom: 3}}, sheet: {level: 3, attacks: 4, hp: 16, sdc: 12, bonuses: {strike: 3, parry: 2}, weapons: [{id: dagger, damage: 1d6, kind: edged}]}}
  - {id: officer, position: [1, 0], sheet: {level: 3, attacks: 4, hp: 18, sdc: 16, bonuses: {strike: 2, parry: 2}, weapons: [{id: sabre, damage: 2d4, kind: edged}]}}
---
title: opposed, one against two
ruleset: opposed
options: {obstacles: [[4, -2], [4, -1], [4, 0], [4, 1], [4, 2]]}
combatants:
  - {id: maren, position: [0, 0], sheet: {health: 18, skills: {staff: 1d12, reflex: 1d8, brawn: 1d8}, weapons: [{id: staff, damage: 1d8}]}}
  - {id: pike, team: smugglers, position: [8, -1], sheet: {health: 10, skills: {knife: 1d10, reflex: 1d8, brawn: 1d6}, weapons: [{id: knife, damage: 1d6}]}}
  - {id: oxley, team: smugglers, position: [8, 1], sheet: {health: 14, skills: {club: 1d8, reflex: 1d6, brawn: 1d12}, weapons: [{id: club, damage: 1d6}]}}
---
title: opposed, bare hands against a blade
ruleset: opposed
combatants:
  - {id: docker, position: [0, 0], sheet: {health: 20, skills: {brawn: 1d12, reflex: 1d8}}}
  - {id: bravo, position: [3, 0], sheet: {health: 14, skills: {blade: 1d10, reflex: 1d8, brawn: 1d6}, weapons: [{id: blade, damage: 1d10}]}}
---
title: opposed, alchemist against spear
ruleset: opposed
content:
  statuses:
    quickened: {turns: 6, modifiers: {contest: 3}}
  actions:
    quaff: {uses: tonic, then: [{apply: quickened}]}
    hurl: {uses: flask, range: 4, roll: {dice: 1d6, needs: 3}, then: [{damage: 2d6}]}
    bleed: {learned: true, then: [{damage: 3}]}
combatants:
  - {id: alchemist, position: [0, 0], knows: [bleed], carry: {supplies: {tonic: 1, flask: 1}}, sheet: {health: 14, skills: {knife: 1d8, reflex: 1d8}, weapons: [{id: knife, damage: 1d6}]}}
  - {id: spearman, position: [3, 0], sheet: {health: 20, skills: {spear: 1d10, reflex: 1d8}, weapons: [{id: spear, damage: 1d8}]}}
