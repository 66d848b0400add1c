"""What every part of the autopilot needs in order to make one choice."""

from dataclasses import dataclass
from functools import cached_property
from random import Random

from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.autopilot.duels import enemies_of
from tussle.statemachine.autopilot.situations import Notebook
from tussle.statemachine.autopilot.terrain import Terrain


@dataclass
class Decision:
    state: Encounter
    who: Combatant
    random: Random
    notebook: Notebook

    @cached_property
    def enemies(self) -> list[Combatant]:
        return enemies_of(self.state, self.who)

    @cached_property
    def terrain(self) -> Terrain:
        return Terrain(self.state, self.who, self.notebook)
