"""Runs a rule that may stop at a prompt, and runs it again when the answer comes.

The second run starts from the state before the exchange and follows the stored facts, taking its
rolls and answers from them. Only what happens after the last of them is new.
"""

from collections.abc import Callable, Iterable
from typing import TypeVar

from tussle.errors import NotAllowed
from tussle.events.commands import DECLINE, Command
from tussle.events.facts import Commanded, Fact, Prompted, Rolled
from tussle.messages import Reason, Why
from tussle.projections.fold import APPLY
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.basics.answers import completed, matching, wrong_answer
from tussle.statemachine.basics.dice import Dice
from tussle.statemachine.basics.script import Script
from tussle.statemachine.basics.seed import Chance

F = TypeVar("F", bound=Fact)

_RULES_CHANGED = Why(
    "rules_changed",
    "The rules no longer follow this exchange: they were changed without raising their version. "
    "The game master can end the fight or fork it.",
)


class _Waiting(Exception):
    pass


class Exchange:
    """`state` is a private draft, which every recorded fact changes at once.

    `command` is the one that began the exchange, and `latest` the one that is being decided.
    """

    def __init__(self, live: Encounter, latest: Command, chance: Chance, *, answers: bool) -> None:
        self.latest = self.command = latest
        self.chance = chance
        self.facts: list[Fact] = []
        self.position = live.version + 1
        self._dice_drawn = 0
        self._script: Script | None = None
        self._stopped_at: int | None = None
        self._to_recall: list[Fact] = []  # The next one is last.
        if answers and live.exchange is not None:
            self._to_recall += reversed(live.exchange.log)
            self.state = live.exchange.start.copy()
            self.command = self._recall(Commanded).command
        else:
            self.state = live.copy()
        if self.command.rolls:
            self._take_script(self.command)

    def run(self, rule: Callable[[], None]) -> bool:
        """Whether the rule stopped at a prompt. Either way, `facts` has what is new."""
        try:
            rule()
        except _Waiting:
            return True
        if self._stopped_at is None:
            return False
        del self.facts[self._stopped_at :]
        return True

    @property
    def replaying(self) -> bool:
        return bool(self._to_recall)

    def record(self, fact: Fact) -> None:
        if self._to_recall:
            fact = self._recall(type(fact))
        else:
            self.facts.append(fact)
        APPLY[type(fact)](self.state, fact)

    def ask(
        self,
        who: Combatant,
        kind: str,
        candidates: Iterable[Command],
        objection: Callable[[Command], Reason | str | None],
        against: Combatant | None = None,
        *,
        vetted: bool = False,
    ) -> Command | None:
        """The candidate that `who` chooses, or None if they decline or have nothing to choose.

        Those that `objection` speaks against are not offered. It also explains any other answer
        that is tried, so it must cope with every action of the ruleset. Candidates that are
        `vetted` are known to be legal, and `objection` then only explains.
        """
        legal = iter(candidates) if vetted else (c for c in candidates if objection(c) is None)
        if (first := next(legal, None)) is None or self._stopped_at is not None:
            return None
        if not self._to_recall:
            id = f"p{self.position + len(self.facts) + 1}"
            options = (first, *legal, DECLINE)
            self.facts.append(
                Prompted(id, who.id, kind, options, DECLINE.action, against.id if against else None)
            )
            if self._script is None or not self._script.unchecked:
                raise _Waiting
            # Play on as if everyone declined, only to refuse a scripted total that cannot fit.
            self._stopped_at = len(self.facts)
            return None
        prompt = self._recall(Prompted)
        if self._to_recall:
            answer = self._recall(Commanded).command
        else:
            answer = self.latest = self._accept(who, prompt, objection)
        self._take_script(answer)
        return None if answer.action == DECLINE.action else answer

    def _accept(
        self, who: Combatant, prompt: Prompted, objection: Callable[[Command], Reason | str | None]
    ) -> Command:
        if option := matching(prompt.options, self.latest):
            return completed(self.latest, option, prompt.id)
        raise wrong_answer(who, prompt.options, self.latest, objection(self.latest))

    def _throw(self, who: Combatant, purpose: str, dice: Dice) -> tuple[int, tuple[int, ...]]:
        """The natural total and the faces. A scripted roll has no faces."""
        scripted = self._script and self._script.take(f"{who.id}.{purpose}", dice)
        if self._to_recall and isinstance(old := self._to_recall[-1], Rolled):
            return old.natural, old.faces
        if scripted:
            return scripted, ()
        if self._stopped_at is not None:
            # Whether a command is refused must not depend on dice that nobody has seen.
            return dice.number, (1,) * dice.number
        nonce, number, sides = self.latest.nonce or "", dice.number, dice.sides
        faces: list[int] = []
        natural = 0
        while len(faces) < number:
            face = self.chance.die(self.position, nonce, self._dice_drawn, sides)
            self._dice_drawn += 1
            faces.append(face)
            natural += face
        return natural, tuple(faces)

    def _take_script(self, command: Command) -> None:
        if command.rolls:
            self._script = self._script or Script()
            self._script.add(command.rolls, refusable=command is self.latest)

    def _recall(self, kind: type[F]) -> F:
        if not isinstance(fact := self._to_recall.pop(), kind):
            raise NotAllowed(_RULES_CHANGED())
        return fact
