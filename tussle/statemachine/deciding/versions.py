"""What differs in older versions of the core. A ruleset names its own in `core_version`."""

from collections.abc import Iterable, Sequence

from tussle.events.commands import Command
from tussle.messages import Reason
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.deciding import corrections, decide, entrants
from tussle.statemachine.kernel import hands, scene
from tussle.statemachine.kernel.hands import Hands
from tussle.statemachine.kernel.overlay import Overlay, plain
from tussle.statemachine.kernel.ruleset import Ruleset
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.toolkit import results, turns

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
def _reach_through_walls(state: Encounter, who: Combatant, command: Command) -> Reason | None:
    return None


@VERSION_1.replaces(turns.by_initiative)
def _leave_newcomers_last(scene: Scene) -> tuple[tuple[str, ...] | None, dict[str, int]]:
    if scene.state.round and not scene.rules.initiative_each_round:
        return None, {}
    return plain(turns.by_initiative)(scene)[0], {}


@VERSION_1.replaces(turns.ends_with_the_round)
def _begin_another_round_first(scene: Scene) -> bool:
    return False


@VERSION_1.replaces(entrants.is_taken)
def _keep_the_ids_of_those_who_left(state: Encounter, id: str) -> bool:
    return id in state.combatants


@VERSION_1.replaces(corrections.refuse_as_idle)
def _accept_a_correction_that_changes_nothing(scene: Scene) -> None:
    pass


@VERSION_1.replaces(results.announce)
def _announce_no_result(scene: Scene, cause: str, winner: str | None) -> None:
    pass


CORE_VERSION = 2
EARLIER = {1: VERSION_1}
