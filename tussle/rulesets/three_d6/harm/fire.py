"""Catching fire."""

from msgspec.structs import replace

from tussle.rules import (
    Combatant,
    Dice,
    Encounter,
    Item,
    Listener,
    Remark,
    Scene,
    Status,
    facts,
    glossary,
    is_timed,
    moments,
    rule,
)
from tussle.rulesets.three_d6.body.house_rules import house
from tussle.rulesets.three_d6.body.sheet import sheet_of
from tussle.rulesets.three_d6.body.weapons import weapon_of

FLAMES = {"burning": Dice(1, 6, -4), "ablaze": Dice(1, 6, -1)}
READIES = "count_of_readies"
_ALIGHT = "item_alight"
_WORDS = glossary("caught_fire", "dropped", "collapse", "burnt_out")


@rule
def to_blame(state: Encounter, id: str | None) -> Combatant | None:
    """Whom damage that comes turn after turn names in `by`."""
    return state.combatants.get(id or "")


def catch_fire(scene: Scene, who: Combatant, damage: int, by: Combatant | None) -> None:
    """`damage` is that of one hit, before DR."""
    rules, clothed, before = house(scene.state), sheet_of(who).clothed, _real_fire(who)
    if damage >= rules.flesh_burns_at or (clothed and damage >= rules.ablaze_at):
        scene.change_if_possible(who, "engulf", "caught_fire")
    elif clothed and damage >= rules.burning_at:
        scene.change_if_possible(who, "ignite", "caught_fire")
    if (fire := _real_fire(who)) and fire != before and by and to_blame(scene.state, by.id):
        details = who.status_details.get(fire) or facts.StatusSet(who.id, fire)
        scene.record(replace(details, by=by.id))
    if damage >= rules.items_burn_at and flammable(scene.state, who):
        kindle_items(scene, who)


def _real_fire(who: Combatant) -> str | None:
    """The one that has no time, though a timed one may hide it."""
    if who.fire in FLAMES and not is_timed(who, who.fire):
        return who.fire
    details = who.status_details
    return next((name for name in FLAMES if name in details and details[name].lasting), None)


def lit_by(state: Encounter, who: Combatant) -> Combatant | None:
    return (
        to_blame(state, who.status_details[who.fire].by) if who.fire in who.status_details else None
    )


def flammable(state: Encounter, who: Combatant) -> list[Item]:
    return [item for item in who.holding if weapon_of(state, item).material != "metal"]


def _mark_of(item: Item) -> str:
    return f"{_ALIGHT}:{item.owner}:{item.id}"


@rule
def kindle_items(scene: Scene, who: Combatant) -> None:
    for item in flammable(scene.state, who):
        scene.mark(who, _mark_of(item), 1)
    if not who.has(GEAR_ALIGHT.name):
        scene.apply(who, GEAR_ALIGHT.name, "caught_fire")


def _burn_out(scene: Scene, who: Combatant) -> None:
    """What caught fire in this combatant's hands is lost, wherever it is by now."""
    state = scene.state
    places: list[tuple[Item, str | None]] = [(item, None) for item, _ in state.ground]
    places += [(i, has.id) for has in state.combatants.values() for i in has.holding + has.carrying]
    for item, has in places:
        if _mark_of(item) in who.marks:
            scene.record(facts.ItemMoved(item.id, item.owner, "caught_fire", has))
    scene.clear(who, GEAR_ALIGHT.name, "burnt_out")


def _forget_what_burned(scene: Scene, changed: moments.Changed) -> None:
    if changed.change.source == GEAR_ALIGHT.name:
        for mark in changed.who.marks:
            if mark.startswith(f"{_ALIGHT}:"):
                scene.mark(changed.who, mark, 0)


def _start_the_count_again(scene: Scene, changed: moments.Changed) -> None:
    if changed.change.machine == "fire":
        scene.mark(changed.who, READIES, 0)


GEAR_ALIGHT = Status(
    "gear_alight",
    turns=1,
    expire=_burn_out,
    fleeting=True,
    begins="holds something that has caught fire",
    ends="has nothing left that burns",
)
RECORDS = (
    Listener("readies", moments.Changed, _start_the_count_again, at_once=True),
    Listener("burnt_gear", moments.Changed, _forget_what_burned, at_once=True),
)
ALIGHT = Remark(
    _ALIGHT,
    "The {item} catches fire in {who}'s hands.",
    ends="The {item} that caught fire in {who}'s hands burns no more.",
)
