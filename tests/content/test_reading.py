import re
from contextlib import suppress
from copy import deepcopy
from random import Random

import pytest

from tests.content.arena import Arena, each_ruleset, setup
from tests.content.random_content import random_content
from tests.content.random_effects import random_effects
from tests.content.stage import Stage
from tests.random_fights import steps
from tussle import Fight, limits
from tussle.errors import Invalid
from tussle.scenarios.files import read_scenarios


def action(**fields):
    return {"actions": {"drink": fields}}


def step(**fields):
    return {"statuses": {"blessed": {}}} | action(then=[{"heal": 1}, fields])


def status(**fields):
    return {"statuses": {"blessed": fields}}


CHAIN = {f"s{n}": {"after": f"s{n + 1}"} for n in range(limits.CONTENT_CHAIN)}
DEEP = {"heal": 1}
for _ in range(limits.CONTENT_NESTING):
    DEEP = {"save": "ht", "failed": [DEEP]}

MISTAKES = [
    ({"status": {}}, 'Did you mean "statuses"?', ""),
    (status(modifers={}), 'Did you mean "modifiers"?', ".statuses.blessed"),
    (status(turns="three"), "Expected `int", ".statuses.blessed.turns"),
    (status(turns=0), ">= 1", ".statuses.blessed.turns"),
    (status(turns=1, rounds=1), "not both", ".statuses.blessed"),
    (status(after="blesed"), 'Did you mean "blessed"?', ".statuses.blessed.after"),
    (status(again="prone"), 'Unknown status "prone"', ".statuses.blessed.again"),
    (status(modifiers={"atack": 1}), 'Did you mean "attack"?', ".statuses.blessed.modifiers"),
    (status(forbids=["doge"]), 'Did you mean "dodge"?', ".statuses.blessed.forbids"),
    (status(forbids=["pass"]), "could stall", ".statuses.blessed.forbids"),
    (status(each_turn=[{"damge": 1}]), 'Did you mean "damage"?', ".statuses.blessed.each_turn[0]"),
    *(
        ({"statuses": {name: {}}}, "Choose another", f".statuses.{name}")
        for name in ("prone", "grappled", "none", "posture")
    ),
    *(
        ({"actions": {name: {}}}, "Choose another", f".actions.{name}")
        for name in ("strike", "dodge", "heal", "decline")
    ),
    (action(like="takedwn"), 'Did you mean "takedown"?', ".actions.drink.like"),
    (action(like="strike", range=2), "takes that one's `range`", ".actions.drink"),
    (action(instead=[]), "needs `like`", ".actions.drink.instead"),
    (action(like="strike", then=[{"heal": 1}], instead=[]), "not both", ".actions.drink"),
    (action(needs={"target": ["prone"]}), "has no target", ".actions.drink.needs.target"),
    (action(needs={"self": ["pron"]}), 'Did you mean "prone"?', ".actions.drink.needs.self"),
    (action(roll={"dice": "lots", "needs": 1}), "is not dice", ".actions.drink.roll.dice"),
    (step(), "exactly one of", ".actions.drink.then[1]"),
    (step(heal=1, damage=1), "exactly one of", ".actions.drink.then[1]"),
    (step(heal=1, turns=2), "does not take `turns`", ".actions.drink.then[1]"),
    (step(damage=1, lethal=False), "does not take `lethal`", ".actions.drink.then[1]"),
    (step(damage="2d" * 20), "length <= 32", ".actions.drink.then[1].damage"),
    (step(damage="5000d6"), "1 to 1000 dice", ".actions.drink.then[1].damage"),
    (step(damage=1, type="cuting"), 'Did you mean "cutting"?', ".actions.drink.then[1].type"),
    (step(heal=1, pool="mana"), "Choose from: fp, hp", ".actions.drink.then[1].pool"),
    (step(apply="blesed"), 'Did you mean "blessed"?', ".actions.drink.then[1].apply"),
    (step(apply="grappled"), "Use `like`", ".actions.drink.then[1].apply"),
    (step(apply="dead", turns=1), "for a time", ".actions.drink.then[1]"),
    (step(clear="dead"), "No step can clear", ".actions.drink.then[1].clear"),
    (step(push=1), "has no target", ".actions.drink"),
    (step(heal=1, resist="htt"), 'Did you mean "ht"?', ".actions.drink.then[1].resist"),
    (
        action(then=[{"heal": 1}] * (limits.CONTENT_STEPS + 1)),
        "length <= 32",
        ".actions.drink.then",
    ),
    ({"statuses": CHAIN | {f"s{limits.CONTENT_CHAIN}": {}}}, "at most 32 statuses", ".statuses.s0"),
    (
        {"actions": {f"a{n}": {} for n in range(limits.CONTENT_ACTIONS + 1)}},
        "at most 200",
        ".actions",
    ),
    (action(description="x" * limits.CONTENT_BYTES), "at most 524,288 bytes", ""),
    (status(when={"was_hurt": []}), 'Did you mean "was_hit"?', ".statuses.blessed.when"),
    (
        status(when={"hit": [{"heal": 1, "who": {"whithin": 1}}]}),
        'mean "within"?',
        ".statuses.blessed.when.hit[0].who",
    ),
    (status(takes={"burnin": 0}), 'Did you mean "burning"?', ".statuses.blessed.takes"),
    (status(immune=["pron"]), 'Did you mean "prone"?', ".statuses.blessed.immune"),
    (status(**{"while": "hodl"}), 'Did you mean "hold"?', ".statuses.blessed.while"),
    (status(sheet={"moove": 1}), 'Did you mean "move"?', ".statuses.blessed.sheet"),
    (status(sheet={"skills": 1}), "name one of them", ".statuses.blessed.sheet"),
    (status(sheet={"size": 1}, hidden=True), "Everyone can see", ".statuses.blessed"),
    (status(stacks=2, absorbs=2), "neither `absorbs`", ".statuses.blessed"),
    (status(twice={"attack": "better"}), "Invalid enum value", ".statuses.blessed.twice[...]"),
    (status(against=[{"attack": {}}]), "`if` takes tests", ".statuses.blessed.against.attack"),
    (step(heal=1, **{"if": {"is": "blesed"}}), 'mean "blessed"?', ".actions.drink.then[1].if"),
    (step(heal=1, **{"if": {"below": {"hpp": 1}}}), 'mean "hp"?', ".actions.drink.then[1].if"),
    (
        step(heal=1, **{"if": {"action": "strik"}}),
        'mean "strike"?',
        ".actions.drink.then[1].if.action",
    ),
    (step(heal={"of": "delt"}), 'Did you mean "dealt"?', ".actions.drink.then[1].heal.of"),
    (step(damage=1, half=True), "needs `resist`", ".actions.drink.then[1]"),
    (step(avoid=True), "that `answers`", ".actions.drink.then[1]"),
    (step(position="mount"), 'Unknown position "mount"', ".actions.drink.then[1].position"),
    (step(zone="pit"), 'Unknown zone "pit"', ".actions.drink.then[1].zone"),
    (step(save="htt", failed=[{"heal": 1}]), 'Did you mean "ht"?', ".actions.drink.then[1].save"),
    (step(**DEEP), "nested at most 4", ".actions.drink.then[1]" + ".failed[0]" * 4),
    (action(answers="defence"), 'Did you mean "defense"?', ".actions.drink.answers"),
    (
        action(area=11, then=[{"zone": "pit"}]) | {"zones": {"pit": {}}},
        "at most 10",
        ".actions.drink.area",
    ),
    (action(uses={"manna": 1}) | {"pools": {"mana": 1}}, 'mean "mana"?', ".actions.drink.uses"),
    ({"pools": {"fp": 1}}, "Choose another", ".pools.fp"),
    ({"positions": {"mount": {"from": ["muont"]}}}, 'mean "mount"?', ".positions.mount.from"),
    ({"zones": {"pit": {"when": {"entre": []}}}}, 'mean "enter"?', ".zones.pit.when"),
    (step(damage={"of": "2d" + "6" * 9}), "1000 sides", ".actions.drink.then[1].damage"),
    (
        status(aura={"within": 1, "gives": {"turns": 1}}),
        "no `turns`",
        ".statuses.blessed.aura.gives",
    ),
    (status(aura={"within": 1, "gives": {}}, hidden=True), "cannot be", ".statuses.blessed.aura"),
    ({"zones": {"fog": {"while": "alrt"}}}, 'mean "alert"?', ".zones.fog.while"),
    (step(save="ht"), "needs steps", ".actions.drink.then[1]"),
    (step(heal={"of": "stacks"}), "Only a status", ".actions.drink.then[1].heal.of"),
    (step(heal={"of": "dealt", "times": -1}), ">= 0", ".actions.drink.then[1].heal.times"),
    (step(heal=1, **{"if": {"margin": 1}}), "`failed` or", ".actions.drink.then[1].if"),
    ({"positions": {"a": {"from": ["b"]}, "b": {"from": ["a"]}}}, "No hold", ".positions.a.from"),
    (status() | {"pools": {"blessed": 1}}, "A status is called", ".pools.blessed"),
    (action(label=object()), "cannot be written as JSON", ""),
]


@pytest.mark.parametrize(("content", "says", "path"), MISTAKES, ids=[m[2] + m[1] for m in MISTAKES])
def test_a_mistake_is_invalid_with_its_path_and_advice(content, says, path):
    with pytest.raises(Invalid, match=f"{re.escape(says)}.*at `{re.escape('$.content' + path)}`$"):
        Fight(setup("3d6") | {"content": content})


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"options": {"terrain": {"wal": []}}}, 'Did you mean "wall"? - at `$.options.terrain`'),
        ({"options": {"terrain": {"wall": [[0, 0]]}}}, "taken by a combatant"),
        ({"ana": {"full": {"hp": 3}}}, "at `$.combatants[0].full`"),
    ],
)
def test_a_setup_names_only_the_zones_and_pools_of_its_content(fields, says):
    with pytest.raises(Invalid, match=re.escape(says)):
        Stage("opposed", {"zones": {"wall": {"blocks": True}}}, **fields)


def test_a_fight_keeps_its_own_copy_of_the_content():
    statuses = {"slow": {"turns": 1}}
    fight = Arena("opposed", statuses)
    statuses["slow"]["turns"] = 5
    assert fight.events()[0]["data"]["content"] == {"statuses": {"slow": {"turns": 1}}}


JUNK = [
    None,
    True,
    -1,
    0,
    2**70,
    1.5,
    float("nan"),
    "",
    "x" * 300,
    "\ud800",
    "1d6",
    "prone",
    "s0",
    [],
    [[]],
    {},
    {"": {}},
    b"x",
]


def spoil(data, random):
    """Replaces, renames or removes one value, anywhere in it."""
    places, unread = [], [data]
    while unread:
        part = unread.pop()
        keys = list(part) if isinstance(part, dict) else range(len(part))
        places += [(part, key) for key in keys]
        unread += [part[key] for key in keys if isinstance(part[key], dict | list)]
    part, key = random.choice(places)
    how = random.random()
    if how < 0.6:
        other, at = random.choice(places)
        part[key] = deepcopy(random.choice([*JUNK, *[other[at]] * 8]))
    elif how < 0.8 and isinstance(part, dict):
        part[random.choice(["then", "apply", "after", "like", "", "dead", 7])] = part.pop(key)
    else:
        del part[key]


@each_ruleset
@pytest.mark.parametrize(("write", "times"), [(random_content, 200), (random_effects, 40)])
def test_spoilt_content_is_invalid_or_can_be_played(ruleset, write, times):
    random, accepted = Random(ruleset), 0
    for _ in range(times):
        spoil(content := write(ruleset, random), random)
        fight = None
        with suppress(Invalid):
            fight = Fight(setup(ruleset) | {"content": content}, seed=1)
        if fight:
            accepted += 1
            assert list(steps(fight, random, 5)) and fight.timeline()
    assert 0 < accepted < times * 9 // 10


def test_a_mistake_in_a_files_content_is_named_with_its_line(tmp_path):
    (file := tmp_path / "fight.yaml").write_text(
        "ruleset: opposed\ncombatants: [{id: a, sheet: {health: 5}}]\ncontent:\n"
        "  statuses: {Blessed: {}}\n  actions:\n    Drink:\n      then:\n"
        "        - {Apply: blessed}\n        - {Apply: blesed}\n"
    )
    with pytest.raises(Invalid, match=r'fight.yaml:9:\d+: Unknown status "blesed"'):
        read_scenarios(file)
