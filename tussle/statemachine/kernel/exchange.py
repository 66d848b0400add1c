"""Real play: runs a rule that may stop at a prompt, and runs it again when the answer comes.

The second run starts from the state before the exchange and follows the stored facts, taking its
rolls and answers from them. Only what happens after the last of them is new.
"""

from collections.abc import Callable
from typing import TypeVar

from tussle.errors import NotAllowed
from tussle.events.commands import DECLINE, Command
from tussle.events.facts import Commanded, Fact, Prompted, Rolled
from tussle.messages import Why
from tussle.projections.state import Encounter
from tussle.statemachine.basics.answers import completed, matching, wrong_answer
from tussle.statemachine.basics.script import Script
from tussle.statemachine.basics.seed import Chance
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.kernel.source import Question, Source, Throw

F = TypeVar("F", bound=Fact)

_RULES_CHANGED = Why(
    "rules_changed",
    "The rules no longer follow this exchange: they were changed without raising their version. "
    "The game master can end the fight or fork it.",
)


class _Waiting(Exception):
    pass


class Exchange(Source):
    """`latest` is the command being decided. If it `answers`, another began the exchange.

    One that was `stored` has been accepted, so a scripted total that misfits is rolled instead.
    """

    def __init__(
        self,
        live: Encounter,
        latest: Command,
        chance: Chance,
        *,
        answers: bool = False,
        stored: bool = False,
    ) -> None:
        self.latest = self._opening = latest
        self._stored = stored
        self.facts: list[Fact] = []
        self._start, self._chance, self._position = live, chance, live.version + 1
        self._dice_drawn = 0
        self._script: Script | None = None
        self._stopped_at: int | None = None
        self._to_recall: list[Fact] = []  # The next one is last.
        if answers and live.exchange is not None:
            self._to_recall += reversed(live.exchange.log)
            self._start, self._opening = live.exchange.start, self._recall(Commanded).command
        self._take_script(self._opening)

    def run(self, rule: Callable[[Scene], None]) -> bool:
        """Whether the rule stopped at a prompt. Either way, `facts` has what is new."""
        try:
            rule(Scene(self._start, self._opening, self))
        except _Waiting:
            return True
        if self._stopped_at is None:
            return False
        del self.facts[self._stopped_at :]
        return True

    @property
    def replaying(self) -> bool:
        return bool(self._to_recall)

    def keep(self, fact: Fact) -> Fact:
        if self._to_recall:
            return self._recall(type(fact))
        self.facts.append(fact)
        return fact

    def roll(self, throw: Throw) -> Rolled:
        dice = throw.check.dice
        scripted = self._script and self._script.take(f"{throw.who.id}.{throw.purpose}", dice)
        if self._to_recall and isinstance(old := self._to_recall[-1], Rolled):
            return old
        if scripted:
            return throw.showing(scripted)
        if self._stopped_at is not None:
            # Whether a command is refused must not depend on dice that nobody has seen.
            return throw.showing(dice.number, (1,) * dice.number)
        nonce, first = self.latest.nonce or "", self._dice_drawn
        self._dice_drawn += dice.number
        counters = range(first, self._dice_drawn)
        faces = [self._chance.die(self._position, nonce, n, dice.sides) for n in counters]
        return throw.showing(sum(faces), tuple(faces))

    def answer(self, question: Question) -> Command | None:
        if not self._to_recall:
            self._prompt(question)
            return None
        prompt = self._recall(Prompted)
        if self._to_recall:
            answer = self._recall(Commanded).command
        elif option := matching(prompt.options, self.latest):
            answer = self.latest = completed(self.latest, option, prompt.id)
        else:
            reason = question.objection(self.latest)
            raise wrong_answer(question.who, prompt.options, self.latest, reason)
        self._take_script(answer)
        return None if answer.action == DECLINE.action else answer

    def reveal(self) -> str:
        return self._chance.reveal()

    def _prompt(self, question: Question) -> None:
        if self._stopped_at is not None:
            return
        id, options = f"p{self._position + len(self.facts) + 1}", (*question.answers, DECLINE)
        against = question.against.id if question.against else None
        self.facts.append(
            Prompted(id, question.who.id, question.kind, options, DECLINE.action, against)
        )
        if self._script is None or not self._script.unchecked:
            raise _Waiting
        # Play on as if everyone declined, only to refuse a scripted total that cannot fit.
        self._stopped_at = len(self.facts)

    def _take_script(self, command: Command) -> None:
        if command.rolls:
            self._script = self._script or Script()
            self._script.add(command.rolls, refusable=command is self.latest and not self._stored)

    def _recall(self, kind: type[F]) -> F:
        if not isinstance(fact := self._to_recall.pop(), kind):
            raise NotAllowed(_RULES_CHANGED())
        return fact
