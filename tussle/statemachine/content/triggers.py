"""Runs the steps of a status or a zone at their moments."""

from collections.abc import Iterator
from functools import partial
from typing import Any, Literal

from tussle.events.facts import Zoned
from tussle.projections.hidden_statuses import SECRETLY
from tussle.projections.state import Combatant
from tussle.statemachine.content import hiding
from tussle.statemachine.content.library import library_of
from tussle.statemachine.content.occasion import Occasion
from tussle.statemachine.content.shapes import ContentStatus, Steps
from tussle.statemachine.content.steps import run_steps
from tussle.statemachine.kernel import grid, moments
from tussle.statemachine.kernel.listeners import Listener
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.kernel.spans import Unprompted

_CONSCIOUS = ("alert", "stunned")
_MOMENTS: dict[str, type[moments.Moment]] = {
    "hit": moments.Hit,
    "was_hit": moments.WasHit,
    "dealt": moments.Dealt,
    "hurt": moments.Hurt,
    "held": moments.HoldTaken,
    "down": moments.Changed,
    "gained": moments.Changed,
    "turn_end": moments.TurnEnded,
    "expires": moments.BeforeExpiry,
}
_SUFFERED = ("was_hit", "hurt", "held", "down", "gained")


def of_status(name: str, status: ContentStatus) -> Iterator[Listener[Any]]:
    for trigger, steps in status.when.items():
        heard = partial(_note, name, trigger, steps)
        yield Listener(f"content.when.{trigger}.{name}", _MOMENTS[trigger], heard, name, True)


def tick(name: str, steps: Steps, scene: Scene, who: Combatant) -> None:
    run_steps(scene, steps, _as_borne(scene, name, who), who)


def _as_borne(scene: Scene, name: str, who: Combatant) -> Occasion:
    details = who.status_details.get(name)
    return _occasion(scene, name, who, details.by if details else None, who.level_of(name))


def _occasion(scene: Scene, name: str, who: Combatant, by: str | None, level: int) -> Occasion:
    source = other = scene.state.combatants.get(by or "")
    if name not in scene.rules.givable and source is who:  # It is the holder's, in a position.
        held = (hold.held for hold in who.grips if name.endswith(f"_{hold.position}"))
        other = scene.state.combatants.get(next(held, ""))
    stacks = max(level, 1) if library_of(scene.rules).statuses[name].stacks else 1
    cause = hiding.as_a_cause(who, name)
    return Occasion(cause, who, source, other, stacks=stacks, status=name, by=source)


def _note(name: str, trigger: str, steps: Steps, scene: Scene, moment: Any) -> None:
    """The parties and the stacks are those of the moment, whatever happens before the steps run."""
    who = moment.who
    if not _has_come(scene, name, trigger, moment):
        return
    if trigger == "expires":
        occasion = _occasion(scene, name, who, moment.by, moment.level)
    else:
        occasion = _as_borne(scene, name, who)
    if trigger == "down":
        occasion.other = scene.tally.last_hurt_by.get(who.id)
    elif hasattr(moment, "other"):
        occasion.other = moment.other
    if isinstance(moment, moments.Hurt | moments.Dealt):
        occasion.dealt, occasion.adds_up = moment.amount, False
        occasion.actions, occasion.type = (moment.cause.removeprefix(SECRETLY),), moment.type

    def run() -> None:
        # A status has its source, and a blow its damage, only once the outcome is complete.
        due = _as_borne(scene, name, who) if trigger == "gained" else occasion
        due.source, due.suffers = due.source or who, trigger in _SUFFERED
        if isinstance(moment, moments.Hit | moments.WasHit):
            pair = (moment.other.id, who.id) if due.suffers else (who.id, moment.other.id)
            due.dealt, due.adds_up, due.actions = moment.dealt.get(pair, 0), False, (moment.action,)
        if who.present and (trigger != "gained" or who.has(name)):
            run_steps(scene, steps, due, who)

    scene.reactions.note((name, trigger), moment, run)


def _has_come(scene: Scene, name: str, trigger: str, moment: moments.Moment) -> bool:
    """Whoever enters the fight unconscious has not gone down, nor gained what they bring."""
    if not isinstance(moment, moments.Changed):
        return not moment.who.looks_dead
    change = moment.change
    if scene.command.action in ("create", "join"):
        return False
    if trigger == "down":
        return change.source in _CONSCIOUS and not moment.who.conscious
    return change.source != change.to == name and not moment.who.looks_dead


def _in_zone(scene: Scene, laid: Zoned, steps: Steps, who: Combatant) -> None:
    by = scene.state.combatants.get(laid.by or "")
    spared = who.surrendered and not scene.state.terms.no_quarter
    if who.present and not (who.looks_dead or spared):
        occasion = Occasion(laid.zone, who, by, by, suffers=True, by=by, in_zone=True)
        run_steps(scene, steps, occasion, who)


def _note_zone(
    scene: Scene, laid: Zoned, trigger: Literal["enter", "turn_end"], moment: moments.Moment
) -> None:
    if steps := library_of(scene.rules).content.zones[laid.zone].when.get(trigger):
        run = partial(_in_zone, scene, laid, steps, moment.who)
        scene.reactions.note((laid.zone, trigger), moment, run)


def _enter(scene: Scene, entered: moments.Entered) -> None:
    _note_zone(scene, entered.zone, "enter", entered)


def _end_turn(scene: Scene, ended: moments.TurnEnded) -> None:
    for laid in grid.zones_on(scene.state, (ended.who.position,)):
        _note_zone(scene, laid, "turn_end", ended)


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
    Listener("content.zone_turn_ends", moments.TurnEnded, _end_turn, at_once=True),
)
