"""Seeded sheets and house rules, in the fields that release 0.1.0 had."""

THREE_D6_PARTS = (
    *("torso", "neck", "right_arm", "left_arm", "right_leg", "left_leg"),
    *("right_hand", "left_hand", "right_foot", "left_foot"),
)
THREE_D6_SKILLS = (
    "wrestling",
    "Sumo Wrestling",
    "judo",
    "karate",
    "acrobatics",
    "diagnosis",
    "axe",
)
THREE_D6_WEAPONS = (
    {"id": "staff", "damage": "1d+2", "skill": 13, "reach": 2, "material": "wood", "parry": 11},
    {"id": "knife", "damage": "1d-1", "type": "cutting", "in_hand": False},
    {"id": "sword", "damage": "2d", "type": "cutting", "skill": 15},
    {"id": "spear", "damage": "1d+3", "type": "impaling", "skill": "dx"},
    {"id": "bow", "damage": "1d", "type": "impaling", "skill": 14, "range": 100},
    {"id": "dart", "damage": "1d", "type": "piercing", "skill": 16, "range": 3},
    {"id": "torch", "damage": "2d", "type": "burning", "parry": None, "material": "rope"},
    {"id": "bite", "damage": "1d", "type": "piercing", "natural": True},
)


def three_d6_sheet(pick):
    sheet = {
        "st": pick.one(pick.between(8, 16), pick.between(8, 16), pick.between(0, 40)),
        "dx": pick.between(8, 17),
        "ht": pick.between(8, 15),
        "skills": {skill: pick.between(9, 18) for skill in pick.some(THREE_D6_SKILLS, 0, 4)},
        "weapons": pick.some(THREE_D6_WEAPONS, 0, pick.one(0, 1, 2, 3)),
    }
    sheet |= pick.fields(0.7, hp=pick.between(10, 45), attacks=pick.between(1, 3))
    power = {"grapple": pick.between(12, 20), "shove": 16, "st": pick.between(6, 34)}
    power |= pick.fields(
        0.3, snap=pick.between(10, 18), shove_damage="2d", snap_damage="1d+2", range=2
    )
    sheet |= pick.fields(
        0.35,
        telekinesis=power,
        block=pick.between(8, 12),
        db=pick.between(1, 2),
        armor=[_armor(pick) for _ in range(pick.between(1, 3))],
        hard_to_kill=pick.between(1, 6),
    )
    sheet |= pick.fields(
        0.12,
        iq=pick.between(7, 15),
        fp=pick.one(None, 0, 2, 4),
        will=pick.between(8, 16),
        per=pick.between(8, 16),
        move=pick.between(0, 9),
        dodge=pick.between(5, 12),
        parry=pick.between(7, 13),
        thrust="1d+1",
        swing="2d-1",
        clothed=False,
        missing_parts=pick.some(THREE_D6_PARTS[1:], 1, 3),
    )
    if pick.chance(0.05):
        sheet |= {"st": None, "hp": pick.between(2, 30)}
    return sheet


def _armor(pick):
    return {"dr": pick.between(0, 3)} | pick.fields(
        0.6,
        kind=pick.one("natural", "rigid", "flexible", "force_field"),
        parts=pick.some(THREE_D6_PARTS, 3, 8),
    )


def three_d6_house_rules(pick):
    return {
        "critical_hits": False,
        "strike_knockback": False,
        "prone_attack_penalty": pick.one(0, 6),
        "kneeling_attack_penalty": pick.one(0, 5),
        "prone_defense_penalty": pick.one(1, 5),
        "kneeling_defense_penalty": pick.one(1, 4),
        "stunned_penalty": pick.one(1, 6),
        "invisible_penalty": pick.one(2, 6),
        "notice_penalty": pick.one(0, 5),
        "retreat_dodge_bonus": pick.one(1, 5),
        "retreat_bonus": pick.one(0, 3),
        "acrobatic_bonus": pick.one(1, 4),
        "hold_bonus": pick.one(0, 2),
        "pin_bonus": pick.one(0, 3),
        "suffocation_turns": pick.between(2, 6),
        "max_shock": pick.one(1, 8),
        "knockout_margin": pick.one(1, 8),
        "certain_death_multiple": pick.one(1, 2, 8),
        "apparent_death_rounds": pick.between(1, 4),
        "burning_at": pick.one(1, 7),
        "ablaze_at": pick.one(4, 16),
        "flesh_burns_at": pick.one(2, 8),
        "items_burn_at": pick.one(1, 20),
        "ablaze_readies": pick.one(1, 2),
    }


D20_ADVANCED = (
    *("backhand", "knife_hand", "palm_strike"),
    *("snap_kick", "crescent_kick", "wheel_kick", "axe_kick"),
)
D20_WEAPONS = (
    {"id": "club", "damage": "1d6"},
    {"id": "sword", "damage": "1d8+1", "kind": "edged"},
    {"id": "pike", "damage": "2d6", "kind": "edged", "hands": 2, "range": 2},
    {"id": "claw", "damage": "1d4", "kind": "edged", "secured": True},
    {"id": "spear", "damage": "1d6", "kind": "thrown", "sharp": True},
    {"id": "stone", "damage": "1d4", "kind": "thrown", "stowed": True},
    {"id": "dart", "damage": "1d4", "kind": "thrown", "min_range": 0},
    {"id": "sling", "damage": "1d4", "kind": "arrow", "min_range": 0, "parryable": True},
    {"id": "bow", "damage": "1d6", "kind": "arrow", "hands": 2},
    {"id": "pistol", "damage": "2d4", "kind": "bullet"},
    {"id": "laser", "damage": "1d6", "kind": "energy", "range": 4},
)
# An entry's least level, then the entries that it requires, which come before it here.
D20_ENTRIES = {
    **dict.fromkeys(("tackle", "throw", "choke", "crush", "disarm", "entangle"), (1,)),
    **dict.fromkeys(("back_flip", "somersault", "paralysis", "pull_punch"), (1,)),
    **dict.fromkeys(("automatic_parry", "maintain_balance", "roll_with_impact"), (1,)),
    **dict.fromkeys(("cartwheel_attack", "handstand_attack"), (1,)),
    **dict.fromkeys(("circular_parry", "drop_kick", "parry_hand_attack"), (4,)),
    **dict.fromkeys(("hold", "leap_attack"), (4,)),
    **dict.fromkeys(("grab_kick", "multiple_dodge", "reverse_turning_kick"), (6,)),
    "knockout": (2,),
    "critical_strike": (3,),
    "death_blow": (8,),
    "automatic_death_blow": (20, "death_blow"),
    "automatic_dodge": (12, "multiple_dodge"),
    "automatic_hold": (8, "hold"),
    "automatic_knockout": (5, "knockout"),
    "automatic_throw": (10, "throw"),
    "back_flip_attack": (1, "back_flip"),
    "break_fall": (1, "roll_with_impact"),
    "critical_strike_behind": (6, "critical_strike"),
    "critical_throw": (3, "throw"),
    "joint_lock": (1, "hold"),
    "automatic_joint_lock": (10, "joint_lock"),
    "knockout_behind": (6, "knockout"),
    "parry_power_block": (6, "tackle"),
    "pin": (3, "tackle"),
}
D20_LEVELS_PER_CHOICE = {
    "critical_strike": 3,
    "critical_throw": 3,
    "death_blow": 5,
    "knockout": 2,
    "pin": 3,
}
D20_NEEDS_ONE_OF = {
    "back_flip_attack": {"axe_kick", "backhand", "snap_kick"},
    "cartwheel_attack": {"axe_kick", "knife_hand", "wheel_kick"},
    "drop_kick": {"snap_kick", "crescent_kick"},
    "grab_kick": {"snap_kick"},
    "handstand_attack": {"axe_kick", "snap_kick"},
    "parry_hand_attack": {"backhand", "knife_hand", "palm_strike"},
    "reverse_turning_kick": {"snap_kick"},
}
D20_BONUSES = (
    *("automatic_throw", "automatic_dodge", "automatic_hold", "automatic_joint_lock"),
    *("automatic_parry", "back_flip", "back_flip_attack", "tackle", "throw", "break_fall"),
    *("cartwheel_attack", "choke", "circular_parry", "crush", "disarm", "dodge", "entangle"),
    *("grab", "handstand_attack", "hold", "joint_lock", "maintain_balance", "multiple_dodge"),
    *("paralysis", "parry", "pull_punch", "roll_with_impact", "somersault", "strike"),
    *("save_vs_pain", "initiative"),
)


def d20_sheet(pick):
    level = pick.one(pick.between(1, 20), pick.between(10, 20), 20)
    advanced = pick.some(D20_ADVANCED, 0, 7)
    weapons = pick.some(D20_WEAPONS, 0, pick.one(0, 1, 2, 3))
    actions = _d20_entries(pick, level, advanced)
    melee = [weapon["id"] for weapon in weapons if weapon["id"] in ("club", "sword", "pike")]
    sheet = {
        "level": level,
        "attacks": pick.between(1, 7),
        "hp": pick.between(8, 70),
        "bonuses": {name: pick.between(-1, 5) for name in pick.some(D20_BONUSES, 0, 14)},
        "actions": actions | pick.fields(0.2, weapon_kata=max(len(melee), 1)),
        "advanced_attacks": advanced,
        "weapons": weapons,
    }
    sheet |= pick.fields(
        0.55,
        sdc=pick.between(0, 30),
        ps=pick.between(4, 26),
        pp=pick.between(4, 26),
        pe=pick.one(1, 2, 3, pick.between(0, 20)),
        spd=pick.between(0, 24),
        weight=pick.between(8, 40) * 10,
        damage_bonus=pick.between(-2, 7),
        escape_artist=pick.between(0, 100),
        paired_weapons=True,
        improved={pick.one("strike", "parry", "dodge", "grab"): pick.between(0, level // 3)},
        katas=melee,
    )
    return sheet | pick.fields(
        0.1,
        armored=True,
        alive=False,
        regenerates=True,
        regeneration=pick.between(1, 4),
        anatomy="insect",
        known_anatomies=["insect"],
    )


def _d20_entries(pick, level, advanced):
    keen, known = pick.one(0.4, 0.7, 0.95), {}
    for name, (least, *required) in D20_ENTRIES.items():
        armed = name not in D20_NEEDS_ONE_OF or D20_NEEDS_ONE_OF[name] & set(advanced)
        if pick.chance(keen) and level >= least and armed and known.keys() >= set(required):
            most = level // D20_LEVELS_PER_CHOICE.get(name, level)
            known[name] = pick.one(most, pick.between(1, most))
    if known.get("death_blow", 0) < 4:
        known.pop("automatic_death_blow", None)
    if "automatic_knockout" in known:
        known["automatic_knockout"] = pick.between(1, known["knockout"])
    return known


def d20_house_rules(pick):
    return {
        "ties": "defender",
        "save_vs_pain": pick.one(6, 18),
        "explosion_needs": pick.one(5, 19),
        "unconscious_rounds": pick.one("1d2", "1d4+1"),
        "lift_per_ps": pick.one(8, 40),
        "kata_levels": pick.one(1, 5),
        "rounds_per_hour": pick.between(1, 3),
        "strict_back_flip": True,
        "borrow_limit": pick.between(0, 2),
        "counter_chain": pick.one(1, 2, 5),
        "attack_damage": {"punch": "2d4", "kick": "1d8+1", "snap_kick": "1d4"},
    }


def opposed_sheet(pick):
    skills = pick.some(("brawn", "Reflex", "staff", "knife", "Dirty Tricks"), 0, 5)
    return {
        "health": pick.between(4, 30),
        "skills": {skill: pick.one(0, 1, 2, 3, 4, 5, "3", "2d6", "1d8+1") for skill in skills},
        "weapons": [
            {"id": id, "damage": pick.one("1d4-2", "1d8", "2d6")}
            for id in pick.some(("staff", "knife"), 0, 2)
        ],
    }


def opposed_house_rules(pick):
    return {
        "skill_dice": pick.one(["1d3", "1d5", "2d4"], {"0": "1d6", "3": "3d4"}),
        "unarmed_damage": pick.one("1d2", "1d6+1"),
        "death_multiple": pick.one(1, 3),
        "move_squares": pick.one(1, 3, 9),
    }


def brawl_sheet(pick):
    return {"grit": pick.between(3, 25)} | pick.fields(0.7, might=pick.between(0, 3))


def brawl_house_rules(pick):
    return {"duck_needs": pick.one(2, 3, 6)}
