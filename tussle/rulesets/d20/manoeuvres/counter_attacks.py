"""Defences that strike back: the four combinations, and the simultaneous attack."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from tussle.rules import Combatant, Command, Encounter, Reason, Remark, Scene, Why, grid
from tussle.rulesets.d20.body import holds
from tussle.rulesets.d20.body.entries import Entry
from tussle.rulesets.d20.body.means import TECHNIQUES, Means, pair_of
from tussle.rulesets.d20.body.sheet import house_of
from tussle.rulesets.d20.combat.attack import Attack
from tussle.rulesets.d20.combat.blow import Blow, cannot_attack, means_of
from tussle.rulesets.d20.combat.defence import (
    Attempt,
    Choice,
    Defence,
    Landing,
    answer,
    ask,
    commit,
    let_fly,
    resolve,
    roll_defence,
)
from tussle.rulesets.d20.combat.rider import MELEE_ONLY
from tussle.rulesets.d20.manoeuvres.parry import Parry, best_guard, cannot_block, cannot_parry
from tussle.rulesets.d20.manoeuvres.pull_punch import pulled
from tussle.rulesets.d20.manoeuvres.strike import STRIKE, UNARMED_STRIKE
from tussle.rulesets.d20.manoeuvres.tackle import TACKLE


@lru_cache(maxsize=1024)
def _in_reach(defence: str, techniques: tuple[str, ...], gap: int) -> tuple[Command, ...]:
    known = (TECHNIQUES[name] for name in techniques)
    return tuple(answer(defence, attack=t.name) for t in known if t.nearest <= gap <= t.farthest)


_CHAIN_ENDS = Why("counter_chain_ends", "The chain of counter-attacks ends with this one.")


@dataclass(frozen=True)
class _Combination(Defence):
    """A dodge or a parry, and on its success a `counter` with a roll of its own."""

    exposes: bool = True
    counter: Attack = STRIKE
    parries: bool = False
    contains: tuple[str, ...] = ("strike",)

    def cannot_use(self, state: Encounter, blow: Blow, who: Combatant) -> Reason | None:
        if blow.counters and blow.counters >= house_of(state).counter_chain:
            return _CHAIN_ENDS()
        if not self.parries:
            return None
        return cannot_parry(blow, who, self.name) or cannot_block(
            blow, who, best_guard(state, blow, who)[0]
        )

    def answers(self, state: Encounter, blow: Blow, who: Combatant) -> Iterable[Command]:
        counter, gap = self.counter, grid.apart(who, blow.attacker)
        ways = list(_in_reach(self.name, counter.techniques_of(who), gap))
        # Reach is all that can keep someone who is alert and in no hold from a technique.
        sure = len(ways) if who.awareness == "alert" and not holds.tied(who) else 0
        if counter.armed and who.holding:
            ways += [answer(self.name, id) for id in dict.fromkeys(i.id for i in who.holding)]
        if counter.means:
            ways.append(answer(self.name))
        ways[sure:] = [way for way in ways[sure:] if not self.cannot_answer(state, blow, who, way)]
        yield from ways
        # A technique that is open can always be pulled.
        for way in pulled(state, who, ways):
            if way.attack or not self.cannot_answer(state, blow, who, way):
                yield way

    def cannot_answer(
        self, state: Encounter, blow: Blow, who: Combatant, tried: Command
    ) -> Reason | None:
        if not isinstance(means := means_of(state, who, self.counter, tried), Means):
            return means
        if tried.declare and means.ranged:
            return MELEE_ONLY(effect=tried.declare)
        return cannot_attack(state, who, blow.attacker, self.counter, means)

    def made_with(
        self, state: Encounter, blow: Blow, choice: Choice
    ) -> tuple[tuple[str, ...], bool]:
        weapon = best_guard(state, blow, choice.defender)[0] if self.parries else None
        return (weapon,) if weapon else (), False

    def succeed(self, scene: Scene, blow: Blow, choice: Choice, attempt: Attempt) -> None:
        resolve(scene, self.reply(scene.state, blow, choice))

    def reply(self, state: Encounter, blow: Blow, choice: Choice) -> Blow:
        means = means_of(state, choice.defender, self.counter, choice.answer)
        assert isinstance(means, Means)
        who, declare = choice.defender, choice.answer.declare
        return Blow(
            self.counter, who, blow.attacker, means, declare=declare, counters=blow.counters + 1
        )


_ONLY_THE_SPARE = Why(
    "needs_spare_weapon",
    "Only a paired weapon that did not attack can parry a simultaneous attack.",
)


class _Trade(_Combination):
    def play(self, scene: Scene, blow: Blow, choice: Choice, landing: Landing) -> bool:
        """Both blows are struck at once, so the second lands whatever the first has done."""
        reply = self.reply(scene.state, blow, choice)
        lands = let_fly(scene, reply)
        pair = pair_of(scene.state, blow.attacker)
        spare = [means.name for means in pair if means.items[0] not in blow.means.items]

        def not_with_the_spare(tried: Command) -> Reason | None:
            if tried.weapon in spare and isinstance(
                scene.rules.all(Defence).get(tried.action), Parry
            ):
                return None
            return _ONLY_THE_SPARE()

        if lands and spare and (parry := ask(scene, reply, blow.attacker, not_with_the_spare)):
            commit(scene, parry)
            lands = not roll_defence(scene, reply, parry).success
        elif lands and not spare:
            scene.remark(blow.attacker, "blows_traded", choice.defender)
        landing(True)
        if lands:
            reply.land(scene, may_deflect=False)
        return True


def _blow(name: str, *techniques: str, penalty: int = 0) -> Attack:
    return replace(UNARMED_STRIKE, name=name, techniques=techniques, defence_penalty=penalty)


_KICKS, _HANDS = ("snap_kick", "crescent_kick"), ("backhand", "knife_hand", "palm_strike")

RECORDS = (
    Entry("drop_kick", 19, ("dodge",), 4, one_of=_KICKS),
    _Combination(
        "drop_kick",
        ("dodge",),
        falls=(True, True),
        counter=_blow("drop_kick", *_KICKS),
        description="Dodge by dropping to the ground, and kick from there.",
    ),
    Entry("reverse_turning_kick", 23, ("dodge",), 6, one_of=("snap_kick",)),
    _Combination(
        "reverse_turning_kick",
        ("dodge",),
        counter=_blow("reverse_turning_kick", "snap_kick"),
        description="Dodge, and kick back.",
    ),
    Entry("parry_hand_attack", 21, ("parry",), 4, one_of=_HANDS),
    _Combination(
        "parry_hand_attack",
        ("parry",),
        counter=_blow("parry_hand_attack", *_HANDS, penalty=-3),
        parries=True,
        description="Parry, and strike back with a blow that is hard to stop.",
    ),
    Entry("parry_power_block", 22, ("tackle", "parry"), 6),
    _Combination(
        "parry_power_block",
        ("parry",),
        counter=replace(TACKLE, name="parry_power_block", only_free_defences=True),
        contains=("tackle",),
        parries=True,
        description="Parry, and tackle the attacker.",
    ),
    Entry("simultaneous_attack", 47),
    Remark("blows_traded", "{who} and {other} strike at the same moment, so neither defends."),
    _Trade(
        "simultaneous_attack",
        counter=replace(STRIKE, name="simultaneous_attack"),
        description="Take the blow, and strike one that cannot be dodged.",
    ),
)
