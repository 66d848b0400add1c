"""What differs in older versions of the core. A ruleset names its own in `core_version`."""

from collections.abc import Iterable, Sequence

from tussle.events.commands import Command
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine import decide, hands, scene, turns
from tussle.statemachine.hands import Hands
from tussle.statemachine.overlay import Overlay, plain
from tussle.statemachine.ruleset import Ruleset
from tussle.statemachine.scene import Scene

VERSION_1 = Overlay()


@VERSION_1.replaces(scene.refuse_change)
def _pass_over_an_illegal_change(scene: Scene, who: Combatant, trigger: str) -> None:
    pass


@VERSION_1.replaces(scene.tell)
def _make_no_remark(
    scene: Scene, who: Combatant, name: str, other: Combatant | None, values: dict[str, int | str]
) -> None:
    pass


@VERSION_1.replaces(hands.deal_out)
def _enter_with_unnamed_hands(
    rules: Ruleset, hands: Hands, needed: Iterable[int]
) -> tuple[Hands, ...]:
    return ()


@VERSION_1.replaces(hands.choose)
def _name_no_hand(
    state: Encounter, who: Combatant, count: int, among: Sequence[str] | None = None
) -> Hands:
    return ()


@VERSION_1.replaces(decide.behind_a_wall)
def _reach_through_walls(state: Encounter, who: Combatant, command: Command) -> str | None:
    return None


@VERSION_1.replaces(turns.by_initiative)
def _leave_newcomers_last(scene: Scene) -> tuple[tuple[str, ...] | None, dict[str, int]]:
    if scene.state.round and not scene.rules.initiative_each_round:
        return None, {}
    return plain(turns.by_initiative)(scene)[0], {}


CORE_VERSION = 2
EARLIER = {1: VERSION_1}
