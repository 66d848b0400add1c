"""What the driver knows of each ruleset, and the styles in which it plays them."""

from collections.abc import Callable
from typing import NamedTuple

from tests.versions import sheets, sweeps


class Game(NamedTuple):
    ruleset: str
    version: int
    sheet: Callable
    house_rules: Callable
    pools: tuple
    dice: dict
    """For each purpose of a roll, the least and the greatest total to script."""
    luck: dict
    """The totals with which an attacker wins, by whose they are."""
    words: dict
    """For each action, the values with which its fields can be varied."""
    wounds: dict
    """Values for the fields of the game master's `damage`."""
    orders: tuple = ()


class Style(NamedTuple):
    """`likes` weighs actions, parts and the game master's moves, which otherwise weigh 1."""

    likes: dict = {}
    commands: int = 70
    crowd: tuple = (2, 4)
    field: tuple = (2, 1)
    """Combatants start between the origin and this square."""
    meddling: float = 0.1
    luck: float = 0.15
    house_rules: tuple = (0, 0, 0.15, 0.5)
    """Each fight takes one of these as the chance that a house rule is set."""
    sheet: dict = {}
    options: dict = {}
    lateness: float = 0.1
    sweep: Callable | None = None
    content: float = 0.2
    """From version 3 on, the chance that a fight has content."""


_3D6_HOLD = {"part": sheets.THREE_D6_PARTS, "using": ("telekinesis", "body")}
_3D6_PURPOSES = (
    *("attack", "defense", "contest", "balance", "knockdown"),
    *("consciousness", "death", "recovery", "check"),
)
THREE_D6 = Game(
    "3d6",
    1,
    sheets.three_d6_sheet,
    sheets.three_d6_house_rules,
    pools=("hp", "fp"),
    dice=dict.fromkeys(_3D6_PURPOSES, (3, 18)),
    luck={"actor": {"attack": (5, 8), "contest": (6, 9)}, "target": {"contest": (11, 14)}},
    words={
        "strike": {"part": sheets.THREE_D6_PARTS, "attack": ("punch", "kick")},
        **dict.fromkeys(("grapple", "takedown", "choke", "neck_snap"), _3D6_HOLD),
        **dict.fromkeys(("wrench_limb", "pin", "arm_lock"), _3D6_HOLD),
        **{action: {"using": _3D6_HOLD["using"]} for action in ("shove", "break_free")},
        "release": {"part": sheets.THREE_D6_PARTS},
    },
    wounds={
        "type": ("crushing", "cutting", "impaling", "piercing", "burning"),
        "part": sheets.THREE_D6_PARTS,
    },
    orders=("dodge", "parry", "block", "retreat_dodge", {"action": "parry", "weapon": "sword"}),
)

_D20_LIMBS = ("arm", "leg", "left_arm", "right_arm", "left_leg", "right_leg")
_D20_BLOW = {
    "attack": ("punch", "elbow", "knee", "kick", *sheets.D20_ADVANCED),
    "declare": ("death_blow", "knockout", "pull_punch"),
    "to": (),
    "then_to": (),
}
D20 = Game(
    "d20",
    1,
    sheets.d20_sheet,
    sheets.d20_house_rules,
    pools=("hp", "sdc"),
    dice=dict.fromkeys(("attack", "defense", "deflection", "contest", "pain"), (1, 20)),
    luck={"actor": {"attack": (15, 20), "contest": (14, 20)}, "target": {"contest": (1, 8)}},
    words={
        **dict.fromkeys(("strike", "leap_attack", "back_flip_attack"), _D20_BLOW),
        **dict.fromkeys(("cartwheel_attack", "handstand_attack"), _D20_BLOW),
        **{action: {"to": ()} for action in ("grab", "choke", "crush", "joint_lock")},
        "tackle": {"declare": ("pin", "pull_punch"), "to": (), "then_to": ()},
        "throw": {"declare": ("pull_punch",), "onto": (), "into": (), "then_to": ()},
        "paralysis": {"to": (), "then_to": ()},
        "disarm": {"part": _D20_LIMBS, "then_to": ()},
        "entangle": {"part": _D20_LIMBS},
        "grab_kick": {"declare": ("pull_punch",)},
        "hold": {"part": ("body", "arm", "leg", "neck"), "using": ("ground",)},
        "move": {"pace": ("shuffle", "combat", "cautious", "run")},
        "break_free": {"using": ("ps", "pp", "escape_artist"), "part": (*_D20_LIMBS, "weapon")},
    },
    wounds={"type": ("blunt", "edged", "bullet", "fire", "explosion", "explosion", "fall", "fall")},
    orders=("automatic_parry", "dodge", "roll_with_impact", "drop_kick", "maintain_balance"),
)

_SKILLS = {"skill": ("brawn", "reflex", "staff", "Dirty Tricks", "singing")}
OPPOSED = Game(
    "opposed",
    1,
    sheets.opposed_sheet,
    sheets.opposed_house_rules,
    pools=("hp",),
    dice={},
    luck={},
    words={
        "strike": _SKILLS | {"lethal": (True, False), "attack": ("unarmed",)},
        "trip": _SKILLS,
        "grapple": _SKILLS,
    },
    wounds={"lethal": (True, False)},
)

BRAWL = Game(
    "brawl",
    1,
    sheets.brawl_sheet,
    sheets.brawl_house_rules,
    pools=("hp",),
    dice=dict.fromkeys(("attack", "defense", "damage"), (1, 6)),
    luck={"actor": {"attack": (5, 6)}},
    words={},
    wounds={},
    orders=("duck",),
)

GAMES = {
    "3d6": THREE_D6,
    "d20": D20,
    "opposed": OPPOSED,
    "brawl1": BRAWL,
    "brawl2": BRAWL._replace(version=2),
    **{
        f"{game.ruleset}-v{version}": game._replace(version=version)
        for game in (THREE_D6, D20, OPPOSED)
        for version in (2, 3)
    },
}


def _liking(weight, names):
    return dict.fromkeys(names.split(), weight)


_ANY_GAME = {
    "mixed": Style(),
    "table": Style(meddling=0.5, crowd=(2, 5), lateness=0.25),
    "conditions": Style(_liking(30, "condition"), meddling=0.6, crowd=(3, 5)),
    "wounds": Style(_liking(15, "damage grave_wound heal"), meddling=0.45),
    "apart": Style(_liking(5, "move back_flip somersault"), field=(14, 9), commands=40),
    "crowd": Style(crowd=(12, 24), commands=16),
}
_3D6 = {
    "blows": Style(_liking(12, "strike"), luck=0.4),
    "chokes": Style(
        _liking(25, "choke neck") | _liking(6, "grapple") | _liking(3, "break_free pass"),
        crowd=(2, 3),
        luck=0.6,
        meddling=0.03,
    ),
    "locks": Style(
        _liking(15, "pin arm_lock takedown torso") | _liking(6, "grapple break_free left_arm"),
        luck=0.6,
    ),
    "minds": Style(
        _liking(5, "grapple shove neck_snap wrench_limb"),
        sheet={"telekinesis": {"grapple": 17, "shove": 17, "st": 18}},
        field=(11, 2),
    ),
    "shoves": Style(_liking(20, "shove"), crowd=(3, 6), luck=0.6),
    "fire": Style(_liking(20, "burn") | _liking(8, "extinguish"), meddling=0.25),
    "graves": Style(
        _liking(20, "grave_wound diagnose") | _liking(6, "heal end_round"),
        crowd=(4, 6),
        meddling=0.35,
        sheet={"hard_to_kill": 5},
    ),
}
_D20 = {
    "blows": Style(_liking(15, "strike"), luck=0.5),
    "leaps": Style(
        _liking(25, "leap_attack") | _liking(4, "back_flip_attack cartwheel_attack"), crowd=(3, 5)
    ),
    "holds": Style(
        _liking(6, "hold joint_lock choke crush grab") | _liking(20, "maintain break_free"),
        luck=0.5,
    ),
    "chokes": Style(
        _liking(10, "choke hold neck decline") | _liking(60, "maintain"), crowd=(2, 3), luck=0.6
    ),
    "tangles": Style(_liking(12, "entangle disarm") | _liking(4, "strike break_free"), luck=0.4),
    "throws": Style(_liking(12, "throw tackle paralysis"), crowd=(3, 5), luck=0.5),
    "counters": Style(
        _liking(8, "strike grab_kick drop_kick reverse_turning_kick parry_hand_attack")
        | _liking(8, "parry_power_block automatic_throw automatic_hold automatic_joint_lock"),
        luck=0,
    ),
    "missiles": Style(
        _liking(20, "strike pick_up") | _liking(6, "grab disarm simultaneous_attack"),
        field=(4, 1),
        sheet={"weapons": [sheets.D20_WEAPONS[n] for n in (5, 6, 7)], "katas": []},
    ),
    "pairs": Style(
        _liking(20, "strike simultaneous_attack") | _liking(5, "disarm"),
        sheet={"weapons": sheets.D20_WEAPONS[:2], "katas": ["sword"], "paired_weapons": True},
    ),
    "friends": Style(_liking(30, "strike decline"), crowd=(10, 14), field=(0, 0), commands=40),
    "trolls": Style(
        _liking(20, "strike") | _liking(5, "end_round heal"),
        meddling=0.25,
        luck=0.7,
        house_rules=(0, 0.7),
        sheet={"regeneration": 2, "hp": 45},
    ),
}
_SINCE_3 = {
    "effects": Style(content=1, crowd=(3, 5), meddling=0.2),
    "beats": Style(content=0.5, crowd=(3, 6), options={"turns": "simultaneous"}),
}
STYLES = {
    name: _ANY_GAME
    | {"3d6": _3D6, "d20": _D20}.get(game.ruleset, {})
    | (_SINCE_3 if game.version >= 3 else {})
    for name, game in GAMES.items()
}


def _sweeps(*functions, **options):
    terms = {"turns": "free", "prompt_seconds": None, "turn_seconds": None, "end_when": "told"}
    style = Style(crowd=(2, 2), house_rules=(0,), options=terms | options)
    return {function.__name__: style._replace(sweep=function) for function in functions}


SWEEPS = {
    **_sweeps(sweeps.strengths, sweeps.shots, sweeps.collisions, sweeps.parts),
    **_sweeps(sweeps.thresholds, sweeps.grips, sweeps.suffocation),
    **_sweeps(sweeps.entries, sweeps.paces, sweeps.reaches, sweeps.riders),
    **_sweeps(sweeps.upsets, sweeps.awareness),
    **_sweeps(sweeps.idleness, turns="ordered"),
    **_sweeps(sweeps.abandonment, turns="ordered", turn_seconds=1),
}
_SWEPT = {
    "3d6": "strengths shots collisions parts thresholds grips suffocation",
    "d20": "entries paces reaches riders upsets",
    "opposed": "",
}


def fights_to_pin(version):
    """The names of the fights that a release records for its new version of the rules."""
    for ruleset, swept in _SWEPT.items():
        game = f"{ruleset}-v{version}"
        for style in STYLES[game]:
            yield from (f"{game}/{style}/{n}" for n in range(4 if style in _SINCE_3 else 1))
        yield from (f"{game}/{sweep}/0" for sweep in swept.split())
