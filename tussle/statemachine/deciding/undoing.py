"""The game master takes back the last thing that a person did."""

from tussle import limits
from tussle.errors import NotAllowed
from tussle.events import facts
from tussle.events.commands import Command
from tussle.messages import Why
from tussle.projections.state import Combatant
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.toolkit import turns

_NOTHING = Why(
    "nothing_to_undo",
    "There is nothing to undo. It goes back at most {most} steps, and never past a `leave`.",
)


def undo(scene: Scene, command: Command) -> None:
    now = scene.start
    if now.deferred:
        seq, waiting = now.deferred[-1]
        if waiting.command.action == "leave":
            raise NotAllowed(_NOTHING(most=limits.UNDO))
        scene.record(facts.Undone(seq, seq))
        return
    if not now.saved:
        raise NotAllowed(_NOTHING(most=limits.UNDO))
    saved = now.saved[-1]
    unjoined = tuple(id for id in now.combatants if id not in saved.state.combatants)
    rounds = now.round - saved.state.round
    round = saved.state.round if rounds else None
    scene.record(facts.Undone(saved.first, now.version, unjoined, round, rounds))
    _repeat_what_stays(scene)
    if saved.beat:
        turns.start_beat(scene, scene.state.beat, again=True)


def _repeat_what_stays(scene: Scene) -> None:
    """A pause and players' instructions are no moves. Said anew, they need no reader's care."""
    now, restored = scene.start, scene.state
    if now.status != restored.status:
        scene.record(facts.Paused() if now.status == "paused" else facts.Resumed())
    for who in restored.combatants.values():
        if (given := instructions_of(now.combatants[who.id])) != instructions_of(who):
            scene.record(given)


def instructions_of(who: Combatant) -> facts.Delegated:
    return facts.Delegated(who.id, who.orders, who.autopilot, who.autopilot_level)
