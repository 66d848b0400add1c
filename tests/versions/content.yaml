# The content of the pinned fights. Their digests depend on it, so it must not change.
# RESIST, NUMBER and GRAB stand for a word of the fight's ruleset.
pools: {mana: 9}
statuses:
  thorny: {hidden: true, when: {was_hit: [{damage: 2, who: other, if: {within: 1}}]}}
  warded: {turns: 3, absorbs: 5, when: {expires: [{heal: 1}]}}
  scaled: {takes: {frost: 2, acid: 0.5}, immune: [dazed]}
  bleeding: {turns: 3, stacks: 3, each_turn: [{damage: {of: stacks}, direct: true}]}
  brooding: {when: {hurt: [{apply: enraged, if: {below: {hp: 80%}}}]}}
  enraged: {rounds: 2, sheet: {NUMBER: 2}, twice: {attack: best}, against: {attack: 2}}
  reeking:
    each_turn: [{damage: 1, type: acid, who: {within: 1, side: enemies}}]
    when: {down: [{damage: 1d4, who: {within: 2}}]}
  dazed:
    while: focusing
    modifiers: {defense: -2}
    when: {turn_end: [{save: RESIST, passed: [{clear: dazed}]}]}
  focusing: {when: {hurt: [{clear: focusing, resist: RESIST}]}}
  slimy: {when: {held: [{apply: bleeding, who: other}], dealt: [{heal: 1, pool: mana}]}}
  rooted: {turns: 2, forbids: [move]}
actions:
  blast:
    range: 4
    area: 1
    uses: {mana: 3}
    cooldown: 2
    then: [{damage: 2d4, type: frost, resist: RESIST, half: true}]
  drain:
    like: strike
    then: [{heal: {of: dealt, times: 0.5}, who: self}, {apply: bleeding, if: {dealt: 1}}]
    failed: [{damage: 1, pool: mana, who: self}]
  mend: {range: 3, side: allies, then: [{heal: 1d6}, {apply: warded}]}
  daze: {range: 3, side: enemies, then: [{apply: focusing, who: self}, {apply: dazed}]}
  hook: {range: 4, side: enemies, then: [{pull: 2}, {apply: rooted, resist: RESIST}]}
  gust: {range: 2, side: enemies, then: [{push: 2}, {damage: 1, if: {behind: true}}]}
  blink: {uses: {mana: 1}, then: [{teleport: 3}]}
  kindle: {range: 3, area: 0, cooldown: 1, then: [{zone: embers}]}
  flicker: {answers: defense, uses: {mana: 4}, then: [{avoid: true}]}
  pull_guard: {like: GRAB, then: [{position: guard}]}
  pass_guard: {range: 1, needs: {position: [guard], as: holder}, then: [{position: mount}]}
  sweep: {range: 1, needs: {position: [guard, mount], as: held}, then: [{reverse: true}]}
positions:
  guard: {held: {forbids: [stand]}}
  mount:
    from: [guard]
    holder: {modifiers: {attack: 2}}
    held: {turns: 4, each_turn: [{damage: 1, pool: mana}], when: {expires: [{out: pinfall}]}}
zones:
  pit: {stops: true, when: {enter: [{damage: 1d6}, {apply: prone}]}}
  mud: {costs: 2}
  embers: {rounds: 2, each_turn: [{damage: 1}]}
