"""Ends a status or a zone whose `while` no longer holds.

It waits for the action's outcome, so that the order of an action's steps is free.
"""

from collections.abc import Iterator
from functools import partial
from typing import Any

from tussle.messages import glossary
from tussle.projections.state import Combatant
from tussle.statemachine.content import load, zones
from tussle.statemachine.content.library import Library, borne
from tussle.statemachine.kernel import moments
from tussle.statemachine.kernel.listeners import Listener
from tussle.statemachine.kernel.scene import Scene

WHILE_HELD = "hold"

_WORDS = glossary("not_kept_up")


def listeners(library: Library) -> Iterator[Listener[Any]]:
    dependent = {name for name, status in library.statuses.items() if status.lasts_while}
    watched = {library.statuses[name].lasts_while for name in dependent}
    watched |= {zone.lasts_while for zone in library.content.zones.values() if zone.lasts_while}

    def look_at(scene: Scene, moment: moments.Moment, who: Combatant) -> None:
        if not dependent.isdisjoint(who.statuses.values()):
            scene.reactions.note(None, moment, partial(_end_statuses, scene, who))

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
        if scene.state.zones:
            zones.look_at(scene, moment.who)

    def let_go(scene: Scene, moment: moments.HoldEnded) -> None:
        look_at(scene, moment, moment.who)

    if watched:
        yield Listener("content.while", moments.Changed, changed, at_once=True)
        yield Listener("content.while_held", moments.HoldEnded, let_go, at_once=True)
        yield Listener("content.while_present", moments.Departed, of_a_source, at_once=True)


def _end_statuses(scene: Scene, who: Combatant) -> None:
    for name, status in borne(scene.rules, who):
        details, needed = who.status_details.get(name), status.lasts_while
        if needed and details and details.by:
            source = scene.state.who(details.by)
            kept_up = source.grips_on(who) if needed == WHILE_HELD else source.has(needed)
            if not (kept_up and source.present):
                scene.clear(who, name, "not_kept_up")
