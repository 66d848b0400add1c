# Three ways to win: a submission, a count of three, or a ring-out.
title: A wrestling bout
ruleset: opposed
options:
  end_when: last_team
  max_rounds: 60
  move_squares: 2
  bounds: [[-3, -3], [3, 3]]
  terrain:
    apron: [[-3, -3], [-2, -3], [-1, -3], [0, -3], [1, -3], [2, -3], [3, -3],
            [-3, 3], [-2, 3], [-1, 3], [0, 3], [1, 3], [2, 3], [3, 3],
            [-3, -2], [-3, -1], [-3, 0], [-3, 1], [-3, 2],
            [3, -2], [3, -1], [3, 0], [3, 1], [3, 2]]
content:
  pools: {stamina: 10}
  statuses:
    wrestling:
      forbids: [strike]
      each_turn: [{heal: 1, pool: stamina, if: {not: grappling}}]
    winded: {turns: 2, twice: {contest: worst, check: worst}}
  positions:
    clinch: {from: [none]}
    mount:
      from: [clinch]
      holder: {modifiers: {contest: 1}}
      held: {each_turn: [{damage: 1, pool: stamina}]}
    cover:
      from: [mount]
      held:
        turns: 3
        begins: has both shoulders on the mat
        when: {expires: [{out: pinfall}]}
    armbar:
      from: [mount]
      held:
        begins: is caught in an armbar
        each_turn:
          - {damage: 3, pool: stamina}
          - {out: submission, if: {below: {stamina: 1}}}
  zones:
    apron: {stops: true, when: {enter: [{out: ring_out}]}}
  actions:
    tie_up:
      like: grapple
      then: [{position: clinch}]
    body_slam:
      range: 1
      needs: {position: clinch, as: holder}
      uses: {stamina: 2}
      then:
        - save: reflex
          difficulty: 2
          failed: [{damage: 1d4, lethal: false}, {apply: winded}, {position: mount}]
    hook_the_leg:
      range: 1
      needs: {position: mount, as: holder}
      uses: {stamina: 1}
      then: [{position: cover}]
    lock_the_arm:
      range: 1
      needs: {position: mount, as: holder}
      uses: {stamina: 3}
      then: [{position: armbar, resist: reflex, difficulty: 2}]
    bridge_and_roll:
      range: 1
      needs: {position: [clinch, mount], as: held}
      uses: {stamina: 2}
      roll: {dice: 1d6, needs: 4}
      then: [{reverse: true}]
    whip:
      range: 1
      side: enemies
      needs: {position: clinch, as: holder}
      uses: {stamina: 3}
      then: [{push: 2, resist: brawn}]
combatants:
  - id: marisol
    name: Marisol
    position: [-1, 0]
    sheet: {health: 14, skills: {brawn: 2, reflex: 3}}
    carry: {conditions: [wrestling]}
  - id: dunstan
    name: Dunstan
    position: [1, 0]
    sheet: {health: 16, skills: {brawn: 3, reflex: 1}}
    full: {stamina: 8}
    carry: {conditions: [wrestling]}
