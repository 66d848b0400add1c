from msgspec.structs import replace

from tussle.events.commands import Command
from tussle.statemachine.basics.machines import MACHINES
from tussle.statemachine.questions.options import legal_commands

SKILLS = ["wrestling", "judo", "karate", "acrobatics", "diagnosis", "staff"]
PARTS = ["torso", "torso", "neck", "left_arm", "right_hand", "left_leg", "right_foot"]
WEAPONS = [
    {"id": "staff", "damage": "1d+2", "skill": 13, "reach": 2, "material": "wood"},
    {"id": "knife", "damage": "1d-1", "type": "cutting", "in_hand": False},
    {"id": "bow", "damage": "1d", "type": "impaling", "skill": 14, "range": 100},
    {"id": "torch", "damage": "2d", "type": "burning", "parry": None},
    {"id": "bite", "damage": "1d", "type": "piercing", "natural": True},
    {"id": "shield", "damage": "1d-2", "parry": None, "db": 2, "block": 10, "material": "wood"},
    {"id": "gust", "damage": "1dx3", "natural": True, "wounds": False},
]
TRAITS = ["high_pain_threshold", "no_breath", "constrictor"]
FOLLOW_UPS = ["pin", "arm_lock", "choke", "takedown"]
UNUSUAL = ["paralyzed", "helpless", "apparently_dead"]


def random_sheet(random):
    sheet = {
        "st": random.choice([3, 8, 10, 12, 14, 20, 30]),
        "dx": random.randint(9, 16),
        "ht": random.randint(9, 14),
        "hp": random.randint(10, 40),
        "attacks": random.choice([1, 2, 3]),
        "hard_to_kill": random.choice([0, 5]),
        "skills": {s: random.randint(10, 18) for s in random.sample(SKILLS, random.randint(0, 4))},
        "weapons": random.sample(WEAPONS, random.choice([0, 0, 0, 1, 2])),
    }
    kind = random.choice(["natural", "rigid", "flexible", "force_field"])
    extras = [
        (0.4, {"telekinesis": {"grapple": 20, "shove": 18, "st": random.choice([12, 16, 32])}}),
        (0.4, {"block": random.randint(8, 11), "db": random.randint(0, 2)}),
        (0.4, {"armor": [{"dr": random.randint(1, 4), "kind": kind}]}),
        (0.1, {"missing_parts": random.sample(PARTS[2:], 2)}),
        (0.1, {"clothed": False}),
        (0.1, {"armor": [{"dr": 6, "kind": "flexible", "except": ["burning"]}]}),
        (0.2, {"speed": random.randint(16, 32) / 4, "size": random.randint(-2, 2)}),
        (0.2, {"arms": random.choice([3, 4, 6])}),
        (0.2, {"traits": random.sample(TRAITS, random.randint(1, 2))}),
        (0.05, {"st": None, "fp": None}),
    ]
    for chance, extra in extras:
        if random.random() < chance:
            sheet |= extra
    return sheet


def random_interventions(random, state):
    """Fire, aimed wounds, and the steps of long chains that chance alone seldom finishes."""
    present = [who for who in state.combatants.values() if who.present]
    target, amount = random.choice(present).id, random.randint(1, 14)
    commands = [
        Command("damage", target=target, amount=amount, type="burning"),
        Command("damage", target=target, amount=3 * amount, part=random.choice(PARTS)),
        Command("set_condition", target=target, condition=random.choice(UNUSUAL)),
    ]
    for who in present:
        for table in MACHINES if who.conscious else MACHINES[1:]:
            now = getattr(who, table.name)
            onward = [to for (source, _), to in table.moves.items() if source == now != to]
            if onward and now != table.resting:
                condition = random.choice(onward)
                commands += (20 if now == "stunned" else 3) * [
                    Command("set_condition", target=who.id, condition=condition)
                ]
        if who.awareness in ("stunned", "apparently_dead"):
            commands += 5 * [_to_the_next_death_roll(random, who)]
        if who.grips or who.held_by or who.id == (state.turn or target):
            for option in legal_commands(state, who.id):
                commands += _weight(who, option) * [_with_luck(option)]
    return commands


def _to_the_next_death_roll(random, who):
    hp, full = who.pools["hp"], who.full["hp"]
    amount = hp + full * (max(-hp // full, 0) + 1) + 4
    rolls = {f"{who.id}.death": random.choice([3, 14, 17])}
    return Command("damage", target=who.id, amount=amount, rolls=rolls)


def _weight(who, option):
    if option.action == "break_free":
        grips = [hold for hold in who.held_by if hold.holder == option.target]
        return 200 if any(hold.state != "grappled" for hold in grips) else 0
    if option.action == "grapple":
        return int(option.part in ("neck", "torso"))
    return 20 if option.action in FOLLOW_UPS else 0


def _with_luck(option):
    if option.action == "choke":
        return option  # A wide margin would leave the victim in no state to escape.
    rolls = {f"{option.actor}.contest": 3, f"{option.target}.contest": 18}
    return replace(option, rolls=rolls | {f"{option.actor}.attack": 3})
