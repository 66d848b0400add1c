"""The `move` action, and others like it, for any ruleset's paces."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from msgspec import structs

from tussle.events.commands import Command
from tussle.events.facts import Square
from tussle.messages import Reason, Why
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.kernel import grid
from tussle.statemachine.kernel.actions import Action
from tussle.statemachine.kernel.scene import Scene


@dataclass(frozen=True)
class Pace:
    """One way to move: how many squares it goes, and why someone cannot use it now."""

    steps: Callable[[Encounter, Combatant], int]
    hindrance: Callable[[Encounter, Combatant], Reason | str | None]
    arrive: Callable[[Scene, Combatant, Square, str], None] = Scene.move
    name: str | None = None
    """The command's `pace`, where there are several."""
    cause: str = "move"
    cost: int = 1
    samples: int | None = None
    """The most squares that the options list."""

    def objection(self, state: Encounter, who: Combatant, to: Square | None) -> Reason | str | None:
        return (
            self.hindrance(state, who)
            or cannot_pull_away(state, who, to or who.position)
            or grid.walk_objection(state, who, to, self.steps(state, who))
        )

    def span(self, state: Encounter, who: Combatant) -> dict[str, Any]:
        span: dict[str, Any] = {"from": list(who.position), "squares": self.steps(state, who)}
        if who.held_by:
            span["not_away_from"] = list(dict.fromkeys(hold.holder for hold in who.held_by))
        return span

    def before(self, action: Action) -> Action:
        """The action, which may now have a `to` at this pace. Its own `run` makes that move."""

        def objection(state: Encounter, who: Combatant, command: Command) -> Reason | str | None:
            if command.to is None:
                return action.objection(state, who, command)
            there = structs.replace(who, position=command.to)
            return self.objection(state, who, command.to) or action.objection(state, there, command)

        def span(state: Encounter, who: Combatant, command: Command) -> dict[str, Any]:
            return {"to": self.span(state, who)} if command.to else {}

        return replace(action, objection=objection, takes=(*action.takes, "to"), span=span)

    def sample(self, state: Encounter, who: Combatant) -> list[Square]:
        if self.hindrance(state, who):
            return []
        squares = grid.destinations(state, who, self.steps(state, who))[: self.samples]
        if who.held_by:
            x, y = who.position
            squares += [(x + dx, y + dy) for dx, dy in grid.DIRECTIONS]
        return list(dict.fromkeys(squares))


_HELD_BACK = Why("cannot_pull_away", "{who} cannot move away while held by {holder}.")


def cannot_pull_away(state: Encounter, who: Combatant, to: Square) -> Reason | None:
    for hold in who.held_by:
        holder = state.combatants[hold.holder]
        if grid.distance(to, holder.position) > grid.apart(who, holder):
            return _HELD_BACK(who=who, holder=holder)
    return None


def move_action(
    *paces: Pace, usual: Pace | None = None, name: str = "move", description: str = ""
) -> Action:
    """A command that names no `pace` has the `usual` one, or else the first."""
    by_name = {pace.name: pace for pace in paces} | {None: usual or paces[0]}

    def go(scene: Scene, who: Combatant, command: Command) -> None:
        pace = by_name[command.pace]
        pace.arrive(scene, who, command.to or who.position, pace.cause)

    def candidates(state: Encounter, who: Combatant) -> list[Command]:
        moves = [Command(name, to=to, pace=p.name) for p in paces for to in p.sample(state, who)]
        if name == "move" and who.facing and all(objection(state, who, each) for each in moves):
            # Whoever can go nowhere may still be able to turn round.
            back = who.position[0] - who.facing[0], who.position[1] - who.facing[1]
            return [Command(name, to=who.position, pace=p.name, face=back) for p in paces]
        return moves

    def objection(state: Encounter, who: Combatant, command: Command) -> Reason | str | None:
        pace = by_name[command.pace]
        if name == "move" and command.face and command.to == who.position:  # It only turns round.
            return pace.hindrance(state, who)
        return pace.objection(state, who, command.to)

    return Action(
        name,
        go,
        candidates,
        objection,
        needs=("to",),
        takes=("pace", "face") if len(paces) > 1 else ("face",),
        cost=(lambda command: by_name[command.pace].cost) if len(paces) > 1 else paces[0].cost,
        span=lambda state, who, command: {"to": by_name[command.pace].span(state, who)},
        description=description or "Go to another square.",
        attacks=False,
    )


def driven_back(scene: Scene, who: Combatant, origin: Square, steps: int) -> Square:
    """Where `who` ends up, so many squares straight away from `origin`. It says what stops them."""
    end = grid.pushed(scene.state, who.position, origin, steps)
    caught = end != who.position and grid.stops(scene.state, end)
    if grid.distance(who.position, end) < steps and not caught:
        line = grid.away(who.position, origin)
        barred = next(islice(line, grid.distance(who.position, end), None))
        inside = grid.is_within(scene.state.terms.bounds, barred)
        scene.remark(who, "stopped_by_obstacle" if inside else "stopped_by_edge")
    return end
