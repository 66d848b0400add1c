from tussle.events.commands import Command
from tussle.statemachine.options import legal_commands

SKILLS = ["wrestling", "judo", "karate", "acrobatics", "diagnosis", "staff"]
PARTS = ["torso", "torso", "neck", "left_arm", "right_hand", "left_leg", "right_foot"]
WEAPONS = [
    {"id": "staff", "damage": "1d+2", "skill": 13, "reach": 2, "material": "wood"},
    {"id": "knife", "damage": "1d-1", "type": "cutting", "in_hand": False},
    {"id": "bow", "damage": "1d", "type": "impaling", "skill": 14, "range": 100},
    {"id": "torch", "damage": "2d", "type": "burning", "parry": None},
    {"id": "bite", "damage": "1d", "type": "piercing", "natural": True},
]
RARE = ["pin", "arm_lock", "choke", "takedown", "break_free"]


def random_sheet(random):
    sheet = {
        "st": random.choice([3, 8, 10, 12, 14, 20, 30]),
        "dx": random.randint(9, 16),
        "ht": random.randint(9, 14),
        "hp": random.randint(8, 30),
        "attacks": random.choice([1, 1, 2, 3]),
        "hard_to_kill": random.choice([0, 0, 4]),
        "skills": {s: random.randint(10, 18) for s in random.sample(SKILLS, random.randint(0, 4))},
        "weapons": random.sample(WEAPONS, random.choice([0, 0, 0, 1, 2])),
    }
    kind = random.choice(["natural", "rigid", "flexible", "force_field"])
    extras = [
        (0.4, {"telekinesis": {"grapple": 20, "shove": 18, "st": random.choice([12, 20, 32])}}),
        (0.4, {"block": random.randint(8, 11), "db": random.randint(0, 2)}),
        (0.4, {"armor": [{"dr": random.randint(1, 4), "kind": kind}]}),
        (0.1, {"missing_parts": random.sample(PARTS[2:], 2)}),
        (0.1, {"clothed": False}),
        (0.05, {"st": None, "fp": None}),
    ]
    for chance, extra in extras:
        if random.random() < chance:
            sheet |= extra
    return sheet


def random_interventions(random, state):
    """Fire, aimed wounds, and the steps of the long chains that chance alone seldom finishes."""
    target = random.choice([id for id, who in state.combatants.items() if who.present])
    amount, part = random.randint(1, 14), random.choice(PARTS)
    commands = [
        Command("damage", target=target, amount=amount, type="burning"),
        Command("damage", target=target, amount=3 * amount, part=part),
    ]
    if state.status == "active" and any(who.grips for who in state.combatants.values()):
        commands += [option for option in legal_commands(state) if option.action in RARE][:4]
    return commands
