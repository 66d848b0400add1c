"""What differs in older versions of the core. A ruleset names its own in `core_version`."""

from tussle.projections.state import Combatant
from tussle.statemachine import scene
from tussle.statemachine.overlay import Overlay
from tussle.statemachine.scene import Scene

VERSION_1 = Overlay()


@VERSION_1.replaces(scene.refuse_change)
def _pass_over_an_illegal_change(scene: Scene, who: Combatant, trigger: str) -> None:
    pass


CORE_VERSION = 2
EARLIER = {1: VERSION_1}
