from tests.rulesets.d20.records import ENTRIES
from tussle.events.commands import Command
from tussle.rulesets.d20.body.means import ADVANCED

WEAPONS = [
    {"id": "club", "damage": "1d6", "kind": "blunt"},
    {"id": "sword", "damage": "1d8+1", "kind": "edged"},
    {"id": "sword", "damage": "2d6", "kind": "edged", "hands": 2},
    {"id": "claw", "damage": "1d4", "kind": "edged", "secured": True},
    {"id": "spear", "damage": "1d6", "kind": "thrown", "sharp": True},
    {"id": "stone", "damage": "1d4", "kind": "thrown", "stowed": True},
    {"id": "sling", "damage": "1d4", "kind": "arrow", "min_range": 0},
    {"id": "dart", "damage": "1d4", "kind": "thrown", "min_range": 0},
    {"id": "bow", "damage": "1d6", "kind": "arrow"},
    {"id": "pistol", "damage": "2d4", "kind": "bullet"},
    {"id": "maul", "damage": "1d4x2", "kind": "blunt", "hands": 2},
]
CHOSEN_ELSEWHERE = ("advanced_attack", "improve_combat_action", "weapon_kata")


def random_actions(random, level, advanced):
    keen = random.choice([0.3, 0.6, 0.9])
    actions = {}
    for name, entry in ENTRIES.items():
        most = level // entry.per_levels if entry.per_levels else 1
        armed = not entry.one_of or set(entry.one_of) & set(advanced)
        if random.random() < keen and level >= entry.level and most and armed:
            actions[name] = random.choice([1, most])
    for name in CHOSEN_ELSEWHERE:
        actions.pop(name, None)
    if actions.get("death_blow", 0) < 4:
        actions.pop("automatic_death_blow", None)
    while unmet := [
        name
        for name in actions
        if set(ENTRIES[name].requires) - {*actions, "dodge", "parry", "grab"}
    ]:
        del actions[unmet[0]]
    return actions


def random_sheet(random):
    level = random.choice([2, 6, 10, 12, 15, 20])
    advanced = random.sample(list(ADVANCED), random.randint(0, 6))
    weapons = {w["id"]: w for w in random.sample(WEAPONS, random.choice([0, 0, 1, 1, 2]))}
    rolled = [name for name, entry in ENTRIES.items() if entry.rolled]
    return {
        "level": level,
        "attacks": random.randint(2, 6),
        "hp": random.randint(8, 40),
        "sdc": random.choice([0, 5, 20]),
        "ps": random.randint(6, 20),
        "pp": random.randint(6, 20),
        "pe": random.choice([1, 3, 10]),
        "spd": random.choice([0, 6, 10, 18]),
        "weight": random.choice([110, 150, 260]),
        "damage_bonus": random.choice([-1, 0, 0, 3]),
        "escape_artist": random.choice([0, 40, 90]),
        "armored": random.random() < 0.1,
        "regenerates": random.random() < 0.2,
        "regeneration": int(level == 2),
        "paired_weapons": random.random() < 0.5,
        "bonuses": {name: random.randint(1, 4) for name in random.sample(rolled, 4)},
        "actions": random_actions(random, level, advanced),
        "advanced_attacks": advanced,
        "improved": {"strike": level // 6},
        "katas": [id for id in weapons if id == "sword"],
        "weapons": list(weapons.values()),
        "arms": random.choice([2, 2, 2, 3, 4]),
    }


def random_interventions(random, state):
    target = random.choice([id for id, who in state.combatants.items() if who.present])
    kind = random.choice(["fall", "explosion", "fire"])
    return [Command("damage", target=target, amount=random.randint(1, 9), type=kind)]
