"""Scripted fights that walk a whole table or scale, which chance would only sample.

Each yields the commands of a fight with free turns. Some are meant to be refused: where a limit
lies shows in which of them leave events.
"""

from itertools import product

from tests.versions import sheets

UNDEFENDED = {"situation": ["behind", "unaware"]}
FAR = 1000
"""The row on which sweeps play, clear of those who began the fight."""


def _join(id, x, sheet, **more):
    return {"action": "join", "combatant": {"id": id, "position": [x, FAR], "sheet": sheet, **more}}


def _leave(*ids):
    return [{"action": "leave", "actor": id} for id in ids]


def _hit(action, actor, target, total, **fields):
    rolls = {f"{actor}.attack": total} | fields.pop("rolls", {})
    aim = {"action": action, "actor": actor, "target": target}
    return aim | fields | UNDEFENDED | {"rolls": rolls}


def _person(**more):
    return {"st": 10, "dx": 14, "ht": 10, "attacks": 1000} | more


def strengths(_):
    yield _join("post", 1, _person(st=None, hp=100_000))
    for st in (*range(103), 109, 110, 111, 119, 120):
        id, using = f"st{st}", {"using": "telekinesis"}
        power = {"grapple": 18, "shove": 18, "snap": 18, "st": st}
        yield _join(id, 0, _person(telekinesis=power))
        yield _hit("shove", id, "post", 9, **using)
        yield _hit("grapple", id, "post", 9, part="neck", **using)
        yield _hit("neck_snap", id, "post", 9, rolls={f"{id}.contest": 5, "post.contest": 15})
        yield from _leave(id)


def shots(_):
    bow = {"id": "bow", "damage": "1d-3", "type": "piercing", "skill": 20, "range": 151}
    power = {"grapple": 9, "shove": 9, "st": 9}
    yield _join("archer", 0, _person(weapons=[bow], telekinesis=power))
    for yards in (*range(23), 30, 31, 50, 51, 70, 71, 100, 101, 150, 151, 152):
        yield _join(id := f"at{yards}", yards, _person())
        yield _hit("strike", "archer", id, 8)
        yield _hit("shove", "archer", id, 16, using="telekinesis")
        yield from _leave(id)


def collisions(_):
    """Each is shoved one yard into a bystander, so that its HP are its momentum."""
    yield _join("bull", 0, _person(thrust="1d"))
    yield _join("post", 2, _person(hp=100_000))
    for hp in (24, 25, 26, 49, 50, 51, 99, 100, 101, 148, 149, 150, 151, 249, 250, 950, 1049):
        yield _join(id := f"hp{hp}", 1, _person(hp=hp))
        yield _hit("shove", "bull", id, 9, rolls={"bull.damage": 4})
        yield from _leave(id)


def parts(_):
    claws = {"id": "punch", "damage": "1d", "type": "cutting", "natural": True}
    yield _join("doctor", 0, _person(dx=18, weapons=[claws]))
    for part in sheets.THREE_D6_PARTS:
        yield _join(part, 1, _person(hp=1000))
        yield _hit("strike", "doctor", part, 9, part=part, attack="punch")
        for kind in ("crushing", "cutting", "impaling", "piercing", "burning"):
            yield {"action": "damage", "target": part, "amount": 8, "part": part, "type": kind}
        yield {"action": "damage", "target": part, "amount": 600, "part": part}
        yield _hit("grapple", "doctor", part, 9, part=part)
        yield from _leave(part)


def thresholds(_):
    """Every total on either side of a critical hit, of a sure roll, and of catching fire."""
    yield _join("post", 1, _person(st=None, hp=100_000))
    for dx, total in product((2, 3, 14, 15, 16, 17, 18), (3, 4, 5, 6, 7, 16, 17, 18)):
        yield _join(id := f"dx{dx}-{total}", 0, _person(dx=dx))
        yield {"action": "shove", "actor": id, "target": "post", "rolls": {f"{id}.attack": total}}
        yield {"action": "decline", "actor": "post"}
        yield from _leave(id)
    staff = {"id": "staff", "damage": "1d", "material": "wood"}
    for clothed, amount in product((True, False), (2, 3, 9, 10, 29, 30)):
        yield _join(id := f"{clothed}{amount}", 5, _person(hp=99, clothed=clothed, weapons=[staff]))
        yield {"action": "damage", "target": id, "amount": amount, "type": "burning"}
        yield from [{"action": "extinguish", "actor": id}] * 3
        yield from _leave(id)


def grips(_):
    """Which of two holds a follow-up uses: one of the body and one of the mind, in either order."""
    power = {"grapple": 18, "shove": 18, "st": 14}
    for n, order in enumerate((("body", "telekinesis"), ("telekinesis", "body"))):
        yield _join(holder := f"holder{n}", 0, _person(telekinesis=power))
        yield _join(held := f"held{n}", 1, _person(hp=1000))
        for using, part in zip(order, ("left_arm", "right_arm"), strict=True):
            yield _hit("grapple", holder, held, 9, part=part, using=using)
        for action in ("takedown", "wrench_limb", "arm_lock", "arm_lock"):
            yield _hit(action, holder, held, 9)
        yield from _leave(holder, held)


def suffocation(_):
    """With the house rules as they come, a choke kills after four minutes."""
    yield _join("choker", 0, _person(st=12))
    yield _join("victim", 1, _person(hp=1000, fp=230))
    yield _hit("grapple", "choker", "victim", 9, part="neck")
    yield _hit("choke", "choker", "victim", 9, rolls={"choker.contest": 8, "victim.contest": 10})
    yield from [{"action": "end_round"}] * 242


def _fighter(**more):
    return {"level": 20, "attacks": 6, "hp": 1000} | more


def _needed_for(entry):
    required = sheets.D20_ENTRIES[entry][1:]
    return {entry: 1} | {name: 1 for other in required for name in _needed_for(other)}


def entries(_):
    """The least level for each entry, and for each further choice of it."""
    tried = [
        (level, {"actions": _needed_for(entry)})
        for entry, (least, *_) in sheets.D20_ENTRIES.items()
        for level in (least - 1, least)
    ]
    for entry, levels in sheets.D20_LEVELS_PER_CHOICE.items():
        thrice = {"actions": _needed_for(entry) | {entry: 3}}
        tried += [(3 * levels - 1, thrice), (3 * levels, thrice)]
    for times in (3, 4):
        tried.append((20, {"actions": {"death_blow": times, "automatic_death_blow": 1}}))
    tried += [(level, {"improved": {"strike": 2}}) for level in (5, 6)]
    tried += [(9, {"actions": {"throw": 2}}), (9, {"actions": {"weapon_kata": 0}})]
    for n, (level, chosen) in enumerate(tried):
        sheet = _fighter(level=level, advanced_attacks=sheets.D20_ADVANCED, **chosen)
        yield _join(f"e{n}", 0, sheet)
        yield from _leave(f"e{n}")


def paces(_):
    actions = {"back_flip": 1, "somersault": 1}
    moves = [{"pace": pace} for pace in ("shuffle", "combat", "cautious", "run")]
    for n, move in enumerate([*moves, {"action": "back_flip"}, {"action": "somersault"}]):
        yield _join(id := f"p{n}", 0, _fighter(attacks=1, spd=5, actions=actions))
        yield from (
            {"action": "move", "actor": id, "to": [x, FAR]} | move for x in range(32, 0, -1)
        )
        yield from _leave(id)


def reaches(_):
    """How near and how far each weapon and each technique works."""
    weapons = [weapon | {"stowed": False} for weapon in sheets.D20_WEAPONS]
    ways = [{"weapon": weapon["id"]} for weapon in weapons]
    ways += [{"attack": name} for name in ("punch", "elbow", "knee", "kick", *sheets.D20_ADVANCED)]
    for squares in (0, 1, 2, 3, 10, 11, 100, 101):
        id, post = f"from{squares}", f"post{squares}"
        yield _join(
            id, 0, _fighter(attacks=30, weapons=weapons, advanced_attacks=sheets.D20_ADVANCED)
        )
        yield _join(post, squares, _fighter())
        yield from (_hit("strike", id, post, 12, **way) for way in ways)
        yield from _leave(id, post)


def riders(_):
    """Every natural roll, with each declaration and with none."""
    yield _join("post", 1, _fighter(hp=100_000))
    actions = {"critical_strike": 2, "death_blow": 3, "knockout": 5, "pull_punch": 1}
    yield _join("boxer", 0, _fighter(attacks=100, actions=actions | {"automatic_knockout": 1}))
    declarations = [{}, *({"declare": name} for name in ("death_blow", "knockout", "pull_punch"))]
    for declared, natural in product(declarations, range(1, 21)):
        yield _hit("strike", "boxer", "post", natural, attack="punch", **declared)
        yield {"action": "set_condition", "target": "post", "condition": "alert"}


def upsets(_):
    """A leap that its first target ends, and a dart that is thrown as it is being taken."""
    for n, answer in enumerate(("automatic_throw", "automatic_hold", "disarm")):
        leaper, first, second = (f"{role}{n}" for role in ("leaper", "first", "second"))
        club = [{"id": "club", "damage": "1d6"}]
        yield _join(leaper, 0, _fighter(actions={"leap_attack": 1}, weapons=club))
        yield _join(first, 1, _fighter(actions=_needed_for(answer)))
        yield _join(second, 1, _fighter())
        leap = {"action": "leap_attack", "actor": leaper, "targets": [first, second]}
        yield leap | {"weapon": "club", "rolls": {f"{leaper}.attack": 8, f"{first}.defense": 19}}
        yield {"action": answer, "actor": first}
        yield from ({"action": "decline", "actor": id} for id in (leaper, second))
        yield from _leave(leaper, first, second)
    dart = {"id": "dart", "damage": "1d4", "kind": "thrown"}
    yield _join("thief", 0, _fighter(actions={"disarm": 1}))
    yield _join("thrower", 1, _fighter(weapons=[dart]))
    yield {"action": "disarm", "actor": "thief", "target": "thrower", "rolls": {"thief.attack": 15}}
    yield {"action": "simultaneous_attack", "actor": "thrower", "weapon": "dart"}


def awareness(driver):
    """The game master asks for every change, from every state."""
    states = ("alert", "stunned", "unconscious", "apparently_dead", "dead")
    for n, pair in enumerate(product(states, states)):
        yield _join(id := f"a{n}", n, driver.game.sheet(driver.pick))
        yield from ({"action": "set_condition", "target": id, "condition": to} for to in pair)


def idleness(_):
    """More turns to skip than a fight skips in a row."""
    for id in ("c0", "c1"):
        yield {"action": "set_condition", "target": id, "condition": "helpless"}
    for n in range(6):
        yield _join(id := f"idle{n}", n, _fighter(attacks=1000))
        yield {"action": "set_condition", "target": id, "condition": "helpless"}
    yield {"action": "end_round"}


def abandonment(driver):
    """Nobody sends anything, until the clock gives up."""
    for _ in range(2002):
        driver.now += 1000
        driver.fight.tick()
    yield {"action": "end_round"}
