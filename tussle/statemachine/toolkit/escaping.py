"""The `break_free` action, for any ruleset's struggle."""

from collections.abc import Callable, Iterable

from tussle.events.commands import Command
from tussle.messages import Reason
from tussle.projections.state import Combatant, Encounter, Hold
from tussle.statemachine.kernel.actions import Action, Objection
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.toolkit.common import binding, no_hold, other_party


def bonds(who: Combatant, command: Command) -> list[Hold]:
    """The holds between `who` and the target that the command could be about."""
    return [
        hold
        for hold in binding(who)
        if other_party(hold, who) == command.target and command.part in (None, hold.part)
    ]


def break_free_action(
    struggle: Callable[[Scene, Combatant, Command], Iterable[Hold]],
    objection: Objection,
    *,
    ways: Callable[[Encounter, Hold], Iterable[str | None]] = lambda state, hold: (None,),
    freed: Callable[[Scene, Combatant, Hold], None] = lambda scene, who, hold: None,
    takes: tuple[str, ...] = (),
) -> Action:
    """`struggle` rolls, and gives the holds that give way. `ways` are a hold's words for `using`.

    `objection` is asked only of someone who has such a hold to break.
    """

    def run(scene: Scene, who: Combatant, command: Command) -> None:
        broken = list(struggle(scene, who, command))
        if broken and scene.succeeds(scene.state.who(command.target)):
            for hold in broken:
                scene.free(hold, "break_free", "escape")
                freed(scene, who, hold)

    def candidates(state: Encounter, who: Combatant) -> list[Command]:
        found = [(other_party(h, who), way) for h in binding(who) for way in ways(state, h)]
        return [Command("break_free", target=id, using=way) for id, way in dict.fromkeys(found)]

    def cannot(state: Encounter, who: Combatant, command: Command) -> Reason | str | None:
        if bonds(who, command):
            return objection(state, who, command)
        return no_hold(state.who(command.target), who, command.part)

    about = "Struggle out of a hold."
    return Action(
        "break_free",
        run,
        candidates,
        cannot,
        ("target",),
        takes,
        can_fail=True,
        description=about,
        attacks=False,
        follows_up=True,
    )
