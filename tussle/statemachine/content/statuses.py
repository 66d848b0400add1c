"""Makes the statuses and the zones of content into records."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from tussle.events.facts import Zoned
from tussle.messages import glossary
from tussle.projections.hidden_statuses import SECRETLY
from tussle.projections.state import Combatant
from tussle.statemachine.content import hiding, load, rolls
from tussle.statemachine.content.library import library_of
from tussle.statemachine.content.occasion import Occasion
from tussle.statemachine.content.shapes import ContentStatus, Steps
from tussle.statemachine.content.steps import run_steps
from tussle.statemachine.kernel import grid, moments
from tussle.statemachine.kernel.listeners import Listener
from tussle.statemachine.kernel.overlay import RuleRecord
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.kernel.spans import Unprompted
from tussle.statemachine.kernel.statuses import Status

WHILE_HELD = "hold"

_WORDS = glossary("not_kept_up")
_CONSCIOUS = ("alert", "stunned")
_MOMENTS: dict[str, type[moments.Moment]] = {
    "hit": moments.Hit,
    "was_hit": moments.WasHit,
    "dealt": moments.Dealt,
    "hurt": moments.Hurt,
    "held": moments.HoldTaken,
    "down": moments.Changed,
    "turn_end": moments.TurnEnded,
    "expires": moments.BeforeExpiry,
}
_SUFFERED = ("was_hit", "hurt", "held", "down")


def records_of(name: str, status: ContentStatus, *, of_a_position: bool) -> Iterator[RuleRecord]:
    yield Status(
        name,
        status.turns,
        status.rounds,
        partial(_tick, name, status.each_turn) if status.each_turn else None,
        rolls.fixed_modifiers(status),
        frozenset(status.forbids),
        status.again,
        status.after,
        level=status.absorbs or int(bool(status.stacks)),
        fleeting=of_a_position,
        begins=status.begins,
        ends=status.ends,
        hidden=status.hidden,
    )
    for trigger, steps in status.when.items():
        heard = partial(_note, name, trigger, steps)
        yield Listener(f"content.when.{trigger}.{name}", _MOMENTS[trigger], heard, name, True)


def _occasion(scene: Scene, name: str, who: Combatant, by: str | None, level: int) -> Occasion:
    source = scene.state.combatants.get(by or "")
    other = source
    if name not in scene.rules.givable and source is who:  # It is the holder's, in a position.
        held = (hold.held for hold in who.grips if name.endswith(f"_{hold.position}"))
        other = scene.state.combatants.get(next(held, ""))
    stacks = max(level, 1) if library_of(scene.rules).statuses[name].stacks else 1
    cause = hiding.as_a_cause(who, name)
    return Occasion(cause, who, source, other, stacks=stacks, status=name, by=source)


def _as_borne(scene: Scene, name: str, who: Combatant) -> Occasion:
    details = who.status_details.get(name)
    return _occasion(scene, name, who, details.by if details else None, who.level_of(name))


def _tick(name: str, steps: Steps, scene: Scene, who: Combatant) -> None:
    run_steps(scene, steps, _as_borne(scene, name, who), who)


def _note(name: str, trigger: str, steps: Steps, scene: Scene, moment: Any) -> None:
    """The parties and the stacks are those of the moment, whatever happens before the steps run."""
    who = moment.who
    if not (_goes_down(scene, moment) if trigger == "down" else not who.looks_dead):
        return
    if trigger == "expires":
        occasion = _occasion(scene, name, who, moment.by, moment.level)
    else:
        occasion = _as_borne(scene, name, who)
    occasion.source, occasion.suffers = occasion.source or who, trigger in _SUFFERED
    if trigger == "down":
        occasion.other = scene.tally.last_hurt_by.get(who.id)
    elif trigger not in ("turn_end", "expires"):
        occasion.other = moment.other
    if isinstance(moment, moments.Hurt | moments.Dealt):
        occasion.dealt, occasion.adds_up = moment.amount, False
        occasion.action, occasion.type = moment.cause.removeprefix(SECRETLY), moment.type

    def run() -> None:
        if isinstance(moment, moments.Hit | moments.WasHit):
            pair = (moment.other.id, who.id) if occasion.suffers else (who.id, moment.other.id)
            occasion.dealt, occasion.adds_up = moment.dealt.get(pair, 0), False
            occasion.action = moment.action
        if who.present:
            run_steps(scene, steps, occasion, who)

    scene.reactions.note((name, trigger), moment, run)


def _goes_down(scene: Scene, changed: moments.Changed) -> bool:
    """Whoever enters the fight unconscious does not."""
    fell = changed.change.source in _CONSCIOUS and not changed.who.conscious
    return fell and scene.command.action not in ("create", "join")


def _dose(scene: Scene, due: moments.BeforeStatus) -> moments.BeforeStatus | None:
    if (status := library_of(scene.rules).statuses.get(due.status)) is None:
        return None
    if not (most := status.stacks or status.absorbs):
        return None
    if due.who.state_of(scene.rules.machine_of[due.status].name) not in ("none", due.status):
        return None
    level = due.level or status.absorbs or due.who.level_of(due.status) + 1
    return replace(due, level=max(min(level, most), 1))


DOSES = Listener("content.doses", moments.BeforeStatus, _dose)


def _is_kept_up(scene: Scene, who: Combatant, name: str, needed: str) -> bool:
    details = who.status_details.get(name)
    if details is None or details.by is None:
        return True
    source = scene.state.who(details.by)
    if needed == WHILE_HELD:
        return bool(source.grips_on(who))
    return source.present and source.has(needed)


def _end_what_is_not_kept_up(scene: Scene, who: Combatant) -> None:
    statuses = library_of(scene.rules).statuses
    for name in filter(statuses.__contains__, who.statuses.values()):
        if (needed := statuses[name].lasts_while) and not _is_kept_up(scene, who, name, needed):
            scene.clear(who, name, "not_kept_up")


def upkeep(statuses: dict[str, ContentStatus]) -> Iterator[Listener[Any]]:
    """For `while`. It waits for the outcome, so that the order of an action's steps is free."""
    dependent = {name for name, status in statuses.items() if status.lasts_while}
    watched = {statuses[name].lasts_while for name in dependent}

    def look_at(scene: Scene, moment: moments.Moment, who: Combatant) -> None:
        if not dependent.isdisjoint(who.statuses.values()):
            scene.reactions.note(None, moment, partial(_end_what_is_not_kept_up, scene, who))

    def changed(scene: Scene, moment: moments.Changed) -> None:
        if moment.change.to in dependent:
            look_at(scene, moment, moment.who)
        if moment.change.source in watched:
            of_a_source(scene, moment)

    def of_a_source(scene: Scene, moment: moments.Moment) -> None:
        load.count_search(scene)
        for other in scene.state.at_a_glance():
            if any(each.by == moment.who.id for each in other.status_details.values()):
                look_at(scene, moment, scene.state.who(other.id))

    def own(scene: Scene, moment: moments.Moment) -> None:
        look_at(scene, moment, moment.who)

    if dependent:
        yield Listener("content.while", moments.Changed, changed, at_once=True)
        yield Listener("content.while_held", moments.HoldEnded, own, at_once=True)
        yield Listener("content.while_present", moments.Departed, of_a_source, at_once=True)


def _in_zone(scene: Scene, laid: Zoned, steps: Steps, who: Combatant) -> None:
    by = scene.state.combatants.get(laid.by or "")
    spared = who.surrendered and not scene.state.terms.no_quarter
    if who.present and not (who.looks_dead or spared):
        run_steps(scene, steps, Occasion(laid.zone, who, by, by, True, by=by, in_zone=True), who)


def _enter(scene: Scene, entered: moments.Entered) -> None:
    laid = entered.zone
    if steps := library_of(scene.rules).content.zones[laid.zone].when.get("enter"):
        run = partial(_in_zone, scene, laid, steps, entered.who)
        scene.reactions.note((laid.zone, "enter"), entered, run)


def _stay(scene: Scene, moment: moments.TurnBegun | moments.TurnEnded) -> None:
    """As for a status, where turns have no order it is the end of the round that counts."""
    if isinstance(moment, moments.TurnBegun) == (scene.state.terms.turns == "ordered"):
        zones = library_of(scene.rules).content.zones
        for laid in grid.zones_on(scene.state, (moment.who.position,)):
            with scene.within(Unprompted()):
                _in_zone(scene, laid, zones[laid.zone].each_turn, moment.who)


OF_ZONES: tuple[Listener[Any], ...] = (
    Listener("content.enter", moments.Entered, _enter, at_once=True),
    Listener("content.zone_turns", moments.TurnBegun, _stay, at_once=True),
    Listener("content.zone_rounds", moments.TurnEnded, _stay, at_once=True),
)
