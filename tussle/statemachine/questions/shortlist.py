"""Keeps a menu short in a crowd, where one action can be aimed at hundreds."""

from collections.abc import Callable, Sequence

from tussle import limits
from tussle.events.commands import Command
from tussle.events.facts import Square
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.kernel import grid

_Aim = str | Square


def shortlist(
    state: Encounter,
    who: Combatant,
    candidates: Sequence[Command],
    is_legal: Callable[[Command], bool],
) -> tuple[list[Command], bool]:
    """One action's legal commands for its nearest aims, and whether any other is left out.

    Enemies, teammates and squares are counted apart, so that no kind crowds out another.
    """
    aims = list(map(_aims, candidates))
    partners = {id for hold in (*who.grips, *who.held_by) for id in (hold.holder, hold.held)}
    kinds: dict[_Aim, str] = {}
    ranks: dict[_Aim, tuple[bool, bool, int]] = {}
    for aim in {aim for some in aims for aim in some}:
        if isinstance(aim, str):
            other = state.combatants[aim]
            kinds[aim] = "teammate" if other.team == who.team else "enemy"
            ranks[aim] = aim not in partners, not other.fighting, grid.apart(who, other)
        else:
            kinds[aim], ranks[aim] = "square", (True, False, grid.distance(who.position, aim))

    listed: dict[str, set[_Aim]] = {kind: set() for kind in kinds.values()}
    kept, more = [], False
    for n in sorted(range(len(candidates)), key=lambda n: [ranks[aim] for aim in aims[n]]):
        fits = all(
            aim in listed[kinds[aim]] or len(listed[kinds[aim]]) < limits.MENU_TARGETS
            for aim in aims[n]
        )
        if not fits:
            more = more or is_legal(candidates[n])
        elif is_legal(candidates[n]):
            kept.append(n)
            for aim in aims[n]:
                listed[kinds[aim]].add(aim)
    return [candidates[n] for n in sorted(kept)], more


def _aims(command: Command) -> list[_Aim]:
    """Of several `targets`, the first stands for all."""
    first = command.target or (command.targets[0] if command.targets else None)
    return [aim for aim in (first, command.into, command.onto) if aim]
