"""Keeps the status that an aura `gives` on those whom it reaches, and on nobody else."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from tussle.messages import glossary
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.content import load, parts
from tussle.statemachine.content.library import Library
from tussle.statemachine.content.selectors import is_on
from tussle.statemachine.content.shapes import ContentAura
from tussle.statemachine.kernel import grid, moments
from tussle.statemachine.kernel.listeners import Listener
from tussle.statemachine.kernel.scene import Scene

_WORDS = glossary("out_of_aura")


def listeners(library: Library) -> Iterator[Listener[Any]]:
    auras = {name: status.aura for name, status in library.statuses.items() if status.aura}

    def stirred(scene: Scene, moment: moments.Moment) -> None:
        who = moment.who
        for name, aura in auras.items():
            _settle(scene, who, name, aura)
            if who.has(name):
                _settle_others(scene, who, name, aura)

    def changed(scene: Scene, moment: moments.Changed) -> None:
        change = moment.change
        if change.machine == "awareness":
            stirred(scene, moment)
        for name in filter(auras.__contains__, dict.fromkeys((change.source, change.to))):
            _settle_others(scene, moment.who, name, auras[name])

    if auras:
        yield Listener("content.auras", moments.Changed, changed, at_once=True)
        for moment in (moments.Moved, moments.Admitted, moments.Departed, moments.TurnBegun):
            yield Listener(f"content.auras.{moment.__name__}", moment, stirred, at_once=True)


def _reaches(
    state: Encounter, bearer: Combatant, name: str, aura: ContentAura, who: Combatant
) -> bool:
    return (
        bearer.has(name)
        and bearer.id != who.id
        and all(each.present and not each.looks_dead for each in (bearer, who))
        and grid.apart(bearer, who) <= aura.within
        and is_on(aura.side, who, bearer)
        and not grid.wall_between(state, bearer.position, who.position)
    )


def _source(who: Combatant, given: str) -> str | None:
    details = who.status_details.get(given)
    return details.by if details else None


def _settle_others(scene: Scene, bearer: Combatant, name: str, aura: ContentAura) -> None:
    state, given = scene.state, parts.NEAR.format(name)
    load.count_search(scene)
    for who in list(state.at_a_glance()):
        is_concerned = _source(who, given) == bearer.id or not who.has(given)
        if is_concerned and _reaches(state, bearer, name, aura, who) != who.has(given):
            _settle(scene, state.who(who.id), name, aura)


def _settle(scene: Scene, who: Combatant, name: str, aura: ContentAura) -> None:
    """Several bearers give the status once. It stays in the name of one for as long as it can."""
    state, given = scene.state, parts.NEAR.format(name)
    source = state.combatants.get(_source(who, given) or "")
    is_covered = source and _reaches(state, source, name, aura, who)
    if is_covered or state.status == "ended" or load.is_spent(scene, who):
        return
    load.count_search(scene)
    source = next((o for o in state.at_a_glance() if _reaches(state, o, name, aura, who)), None)
    if source is None:
        scene.clear(who, given, "out_of_aura")
    elif details := who.status_details.get(given):
        scene.record(replace(details, by=source.id))
    else:
        scene.apply(who, given, name, by=source)
