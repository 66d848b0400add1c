"""A game's own machine on a hold, and the statuses that each position gives the two in it."""

from collections.abc import Iterator

from tussle.events.facts import NO_STATUS
from tussle.messages import glossary
from tussle.projections.state import Combatant
from tussle.statemachine.basics.table import Row, Table
from tussle.statemachine.content.parts import ROLES
from tussle.statemachine.content.shapes import Content
from tussle.statemachine.content.tests import holds_between
from tussle.statemachine.kernel import grid, hands
from tussle.statemachine.kernel.listeners import Listener
from tussle.statemachine.kernel.moments import Placed
from tussle.statemachine.kernel.scene import Scene

_WORDS = glossary("position", "reverse")


def machine(content: Content) -> Table | None:
    def rows() -> Iterator[Row]:
        for name, position in content.positions.items():
            sources = position.sources or (NO_STATUS, *content.positions)
            yield Row(f"take_{name}", tuple(each for each in sources if each != name), name)
            yield Row("reverse", name, name)
            yield Row("end", name, NO_STATUS)

    return Table("position", *rows(), resting=NO_STATUS) if content.positions else None


def take(scene: Scene, who: Combatant, other: Combatant | None, name: str, cause: str) -> None:
    """Where each holds the other, it is the hold on `who` that gets the position."""
    trigger, table = "end" if name == NO_STATUS else f"take_{name}", scene.rules.positions
    found = sorted(holds_between(who, other), key=lambda hold: hold.held != who.id)
    if found and table and table.allows(found[0].position, trigger):
        scene.place(found[0], trigger, cause)


def reverse(scene: Scene, who: Combatant, other: Combatant | None, cause: str) -> None:
    state = scene.state
    if not (found := sorted(holds_between(who, other), key=lambda hold: hold.holder != who.id)):
        return
    old = found[0]
    loser, winner = state.who(old.holder), state.who(old.held)
    has_a_hand = winner.grips_on(loser) or hands.unoccupied(state, winner)
    if not (winner.fighting and winner.can_resist and has_a_hand) or grid.apart(winner, loser) > 1:
        return
    for hold in (*loser.grips_on(winner), *winner.grips_on(loser)):
        scene.free(hold, cause)
    scene.rules.turn_round(scene, old, cause)
    if old.position != NO_STATUS:
        scene.place(winner.grips_on(loser)[0], "reverse", cause, source=old.position)


def _follow(scene: Scene, placed: Placed) -> None:
    change, holder = placed.change, placed.other
    for role, who in ("holder", holder), ("held", placed.who):
        old, new = ROLES[role].format(change.source), ROLES[role].format(change.to)
        still = {hold.position for hold in (who.grips if role == "holder" else who.held_by)}
        if _is_a_side(scene, old) and change.source not in still:
            scene.clear(who, old, change.cause)
        if _is_a_side(scene, new) and not who.has(new):
            scene.apply(who, new, change.cause, by=holder)


def _is_a_side(scene: Scene, name: str) -> bool:
    return name in scene.rules.statuses and name not in scene.rules.givable


SIDES = Listener("content.positions", Placed, _follow, at_once=True)
