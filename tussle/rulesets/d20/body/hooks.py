"""The moments at which a manoeuvre can act outside its own command."""

from collections.abc import Iterable

from tussle.rules import Combatant, RuleRecord, Scene, facts


class Hooks(RuleRecord):
    def start_turn(self, scene: Scene, who: Combatant) -> None:
        pass

    def begin_action(self, scene: Scene, who: Combatant) -> None:
        pass

    def attacks(self, scene: Scene, who: Combatant, target: Combatant, *, behind: bool) -> None:
        pass

    def is_too_busy(self, who: Combatant) -> bool:
        """Whether `who` can neither defend nor deflect."""
        return False

    def defends(self, scene: Scene, who: Combatant) -> None:
        """A defence or a deflection has been chosen."""

    def changed(self, scene: Scene, who: Combatant, change: facts.Transitioned) -> None:
        pass

    def end_round(self, scene: Scene, who: Combatant) -> None:
        pass


def hooks(scene: Scene) -> Iterable[Hooks]:
    return scene.rules.all(Hooks).values()
