# What the pinned fights of each ruleset must reach between them, as `playback.py` words it.
#
# A machine lists the rows of its table, as "from trigger to". Only 3d6 has a rule that repeats
# `seem_dead`, and nothing in brawl repeats `die`. `changes`, `damage`, `restored`, `moved`,
# `item_moved` and `ended` list causes, and `rolls` lists rules: these hold the rare paths.

3d6:
  commands: [strike, grapple, shove, takedown, choke, neck_snap, wrench_limb, pin, arm_lock,
    break_free, release, move, stand, extinguish, diagnose, pick_up, drop, pass, end_round, end,
    damage, heal, set_condition, clear_condition, join, pause, resume, leave, surrender,
    standing_orders, autopilot, note, correct]
  answers: [dodge, parry, block, acrobatic_dodge, retreat_dodge, retreat_parry, retreat_block,
    decline]
  house_rules: [critical_hits, strike_knockback, prone_attack_penalty, kneeling_attack_penalty,
    prone_defense_penalty, kneeling_defense_penalty, stunned_penalty, invisible_penalty,
    notice_penalty, retreat_dodge_bonus, retreat_bonus, acrobatic_bonus, hold_bonus, pin_bonus,
    suffocation_turns, max_shock, knockout_margin, certain_death_multiple, apparent_death_rounds,
    burning_at, ablaze_at, flesh_burns_at, items_burn_at, ablaze_readies]
  posture: [standing kneel kneeling, prone kneel kneeling, standing fall prone, kneeling fall prone,
    kneeling stand standing, prone stand standing]
  awareness: [alert stun stunned, stunned recover alert, alert knock_out unconscious,
    stunned knock_out unconscious, unconscious wake alert, apparently_dead wake alert,
    alert seem_dead apparently_dead, stunned seem_dead apparently_dead,
    unconscious seem_dead apparently_dead, apparently_dead seem_dead apparently_dead,
    apparently_dead stir unconscious, alert die dead, stunned die dead, unconscious die dead,
    apparently_dead die dead, dead die dead]
  mobility: [free paralyze paralyzed, helpless paralyze paralyzed, free restrain helpless,
    paralyzed restrain helpless, paralyzed loosen free, helpless loosen free]
  fire: [clear ignite burning, clear engulf ablaze, burning engulf ablaze, ablaze subside burning,
    burning put_out clear, ablaze put_out clear]
  hold: [free grapple grappled, grappled choke choked, grappled lock locked, grappled pin pinned,
    grappled escape free, choked escape free, locked escape free, pinned escape free,
    grappled release free, choked release free, locked release free, pinned release free]
  terms: [order, turns, obstacles, prompt_ms, turn_ms, end_when]
  turns: [ordered, free]
  situations: [behind, unaware]
  events: [created, command, roll, contest, prompt, transition, damage, restored, moved, item_moved,
    marked, actions, round, turn, clock, revealed, joined, left, surrendered, delegated, paused,
    resumed, note, ended]
  senders: [gm, deadline, standing_order]
  defaults: [pass, end_round, decline]
  part: [torso, neck, right_arm, left_arm, right_leg, left_leg, right_hand, left_hand, right_foot,
    left_foot]
  using: [telekinesis, body]
  type: [crushing, cutting, impaling, piercing, burning]
  changes: [choke by choke, die by certain_death, die by death_roll, die by suffocation,
    engulf by caught_fire, escape by break_free, fall by crippled, fall by death,
    fall by failed_takedown, fall by knockback, fall by major_wound, fall by takedown,
    fall by unconsciousness, grapple by grapple, ignite by caught_fire, kneel by stand,
    knock_out by exhaustion, knock_out by injury, knock_out by major_wound, lock by arm_lock,
    pin by pin, put_out by burnt_out, put_out by extinguish, recover by recovery,
    release by arm_lock, release by cannot_move, release by crippled, release by death,
    release by knockback, release by leave, release by out_of_range, release by pin,
    release by release, release by surrender, release by unconsciousness, seem_dead by death_roll,
    stand by stand, stir by healing, stun by major_wound, wake by healing, wake by recovery]
  damage: [choke, collision, fire, game_master, neck_snap, strike, suffocation, wrench_limb]
  ended: [game_master, last_team]
  item_moved: [caught_fire, crippled, death, drop, grapple, major_wound, pick_up, unconsciousness]
  moved: [grapple, knockback, move, retreat]
  restored: [correction, healing]
  rolls: [ablaze, acrobatic_dodge, acrobatics, arm_lock, block, break_free, burning, choke,
    collision, death, diagnosis, dodge, exhaustion, extinguish, grapple, hold_on, injury, knockback,
    major_wound, neck_snap, notice, parry, pin, resist, retreat_block, retreat_dodge, retreat_parry,
    shove, strike, stun, takedown, wrench_limb]

d20:
  commands: [strike, leap_attack, back_flip_attack, cartwheel_attack, handstand_attack, tackle,
    throw, paralysis, disarm, entangle, grab, grab_kick, hold, joint_lock, choke, crush, move,
    back_flip, somersault, maintain, break_free, release, stand, pick_up, drop, pass, end_round,
    end, damage, heal, set_condition, clear_condition, join, pause, resume, leave, surrender,
    standing_orders, autopilot, note, correct]
  answers: [dodge, automatic_dodge, multiple_dodge, parry, automatic_parry, circular_parry,
    back_flip, somersault, drop_kick, reverse_turning_kick, parry_hand_attack, parry_power_block,
    automatic_throw, automatic_hold, automatic_joint_lock, disarm, entangle, grab,
    simultaneous_attack, roll_with_impact, break_fall, maintain_balance, decline]
  house_rules: [ties, save_vs_pain, explosion_needs, unconscious_rounds, lift_per_ps, kata_levels,
    rounds_per_hour, strict_back_flip, borrow_limit, counter_chain, attack_damage]
  posture: [standing kneel kneeling, prone kneel kneeling, standing fall prone, kneeling fall prone,
    kneeling stand standing, prone stand standing]
  awareness: [alert stun stunned, stunned recover alert, alert knock_out unconscious,
    stunned knock_out unconscious, unconscious wake alert, apparently_dead wake alert,
    alert seem_dead apparently_dead, stunned seem_dead apparently_dead,
    unconscious seem_dead apparently_dead, apparently_dead stir unconscious, alert die dead,
    stunned die dead, unconscious die dead, apparently_dead die dead, dead die dead]
  mobility: [free paralyze paralyzed, helpless paralyze paralyzed, free restrain helpless,
    paralyzed restrain helpless, paralyzed loosen free, helpless loosen free]
  fire: [clear ignite burning, clear engulf ablaze, burning engulf ablaze, ablaze subside burning,
    burning put_out clear, ablaze put_out clear]
  hold: [free grab grappled, free hold held, free pin held, free lock locked, free choke choked,
    held choke choked, free crush crushed, free entangle entangled, entangled lose_weapon free,
    grappled escape free, held escape free, locked escape free, choked escape free,
    crushed escape free, entangled escape free, grappled release free, held release free,
    locked release free, choked release free, crushed release free, entangled release free]
  terms: [order, turns, obstacles, prompt_ms, turn_ms, end_when]
  turns: [ordered, free]
  situations: [behind, unaware]
  events: [created, command, roll, contest, prompt, transition, damage, restored, moved, item_moved,
    marked, actions, round, turn, clock, joined, left, surrendered, delegated, paused, resumed,
    note, ended]
  senders: [gm, deadline, standing_order]
  defaults: [pass, end_round, decline]
  attack: [punch, elbow, knee, kick, backhand, knife_hand, palm_strike, snap_kick, crescent_kick,
    wheel_kick, axe_kick]
  declare: [death_blow, knockout, pull_punch, pin]
  pace: [shuffle, combat, cautious, run]
  part: [arm, leg, body, neck, finger, wrist, elbow, left_arm, right_arm, left_leg, right_leg]
  using: [ps, pp, escape_artist, both_weapons, ground]
  changes: [choke by choke, crush by crush, die by choke, die by hit_points, entangle by entangle,
    escape by break_free, fall by back_flip, fall by body_hold, fall by death, fall by drop_kick,
    fall by leg_hold, fall by parry_power_block, fall by tackle, fall by throw, fall by thrown_body,
    fall by unconsciousness, grab by grab, grab by grab_kick, hold by hold, kneel by leg_hold,
    knock_out by broken_elbow, knock_out by broken_finger, knock_out by broken_wrist,
    knock_out by choke, knock_out by hit_points, knock_out by knockout, lock by joint_lock,
    loosen by duration_over, lose_weapon by death, lose_weapon by disarm,
    lose_weapon by unconsciousness, paralyze by paralysis, pin by pin, recover by duration_over,
    release by cannot_move, release by choke, release by crush, release by death, release by hold,
    release by immobilized, release by joint_lock, release by leave, release by not_maintained,
    release by pin, release by release, release by surrender, release by throw,
    release by unconsciousness, stand by back_flip, stand by leg_hold, stand by stand,
    stun by knockout, wake by duration_over, wake by healing, wake by regeneration]
  damage: [back_flip_attack, broken_elbow, broken_finger, broken_wrist, cartwheel_attack, choke,
    crush, drop_kick, game_master, grab_kick, handstand_attack, leap_attack, parry_hand_attack,
    parry_power_block, reverse_turning_kick, simultaneous_attack, strike, tackle, throw,
    thrown_body]
  ended: [game_master, last_team]
  item_moved: [broken_elbow, broken_wrist, death, disarm, drop, grab, pick_up, thrown,
    unconsciousness]
  moved: [back_flip, back_flip_move, cartwheel_attack, cautious_move, choke, combat_move, crush,
    grab, grab_kick, hold, joint_lock, leap_attack, pin, run, shuffle, somersault, throw]
  restored: [correction, healing, regeneration]
  rolls: [automatic_dodge, automatic_hold, automatic_joint_lock, automatic_parry, automatic_throw,
    axe_kick, back_flip, back_flip_attack, backhand, break_fall, break_free, broken_elbow,
    broken_finger, broken_wrist, cartwheel_attack, choke, circular_parry, crescent_kick,
    critical_strike, crush, death_blow, disarm, dodge, drop_kick, elbow, entangle, escape_artist,
    grab, grab_kick, handstand_attack, hold, initiative, joint_lock, kick, knee, knife_hand,
    knockout, leap_attack, maintain_balance, multiple_dodge, palm_strike, paralysis, parry,
    parry_hand_attack, parry_power_block, punch, reverse_turning_kick, roll_with_impact,
    save_vs_pain, simultaneous_attack, snap_kick, somersault, strike, tackle, throw, thrown_body,
    weapon, wheel_kick]

opposed:
  commands: [strike, trip, grapple, disarm, break_free, move, release, stand, pick_up, drop, pass,
    end_round, end, damage, heal, set_condition, clear_condition, join, pause, resume, leave,
    surrender, standing_orders, autopilot, note, correct]
  house_rules: [skill_dice, unarmed_damage, death_multiple, move_squares]
  posture: [standing kneel kneeling, prone kneel kneeling, standing fall prone, kneeling fall prone,
    kneeling stand standing, prone stand standing]
  awareness: [alert stun stunned, stunned recover alert, alert knock_out unconscious,
    stunned knock_out unconscious, unconscious wake alert, apparently_dead wake alert,
    alert seem_dead apparently_dead, stunned seem_dead apparently_dead,
    unconscious seem_dead apparently_dead, apparently_dead stir unconscious, alert die dead,
    stunned die dead, unconscious die dead, apparently_dead die dead, dead die dead]
  mobility: [free paralyze paralyzed, helpless paralyze paralyzed, free restrain helpless,
    paralyzed restrain helpless, paralyzed loosen free, helpless loosen free]
  fire: [clear ignite burning, clear engulf ablaze, burning engulf ablaze, ablaze subside burning,
    burning put_out clear, ablaze put_out clear]
  hold: [free grapple grappled, grappled escape free, grappled release free]
  terms: [order, turns, obstacles, prompt_ms, turn_ms, end_when]
  turns: [ordered, free]
  situations: [behind, unaware]
  events: [created, command, roll, contest, transition, damage, restored, moved, item_moved, marked,
    actions, round, turn, clock, joined, left, surrendered, delegated, paused, resumed, note, ended]
  senders: [gm, deadline]
  defaults: [pass, end_round]
  attack: [unarmed]
  changes: [die by lethal_damage, escape by break_free, fall by death, fall by trip,
    fall by unconsciousness, grapple by grapple, knock_out by health_below_zero,
    release by cannot_move, release by death, release by leave, release by release,
    release by surrender, release by unconsciousness, stand by stand, wake by healing]
  damage: [game_master, strike]
  ended: [game_master, last_team]
  item_moved: [death, disarm, drop, pick_up]
  moved: [grapple, move]
  restored: [correction, healing]
  rolls: [brawn, break_free, disarm, grapple, reflex, strike, trip]

brawl:
  commands: [punch, stand, pass, end_round, end, damage, heal, set_condition, clear_condition, join,
    pause, resume, leave, surrender, standing_orders, autopilot, note, correct]
  answers: [duck, decline]
  house_rules: [duck_needs]
  posture: [standing kneel kneeling, prone kneel kneeling, standing fall prone, kneeling fall prone,
    kneeling stand standing, prone stand standing]
  awareness: [alert stun stunned, stunned recover alert, alert knock_out unconscious,
    stunned knock_out unconscious, unconscious wake alert, apparently_dead wake alert,
    alert seem_dead apparently_dead, stunned seem_dead apparently_dead,
    unconscious seem_dead apparently_dead, apparently_dead stir unconscious, alert die dead,
    stunned die dead, unconscious die dead, apparently_dead die dead]
  mobility: [free paralyze paralyzed, helpless paralyze paralyzed, free restrain helpless,
    paralyzed restrain helpless, paralyzed loosen free, helpless loosen free]
  fire: [clear ignite burning, clear engulf ablaze, burning engulf ablaze, ablaze subside burning,
    burning put_out clear, ablaze put_out clear]
  terms: [order, turns, obstacles, prompt_ms, turn_ms, end_when]
  turns: [ordered, free]
  situations: [behind, unaware]
  events: [created, command, roll, prompt, transition, damage, restored, actions, round, turn,
    clock, joined, left, surrendered, delegated, paused, resumed, note, ended]
  senders: [gm, deadline, standing_order]
  defaults: [pass, end_round, decline]
  changes: [fall by death, fall by heavy_blow, fall by unconsciousness, knock_out by out_of_grit,
    stand by stand]
  damage: [game_master, punch]
  ended: [game_master, last_team]
  restored: [correction, healing]
  rolls: [duck, initiative, punch]
