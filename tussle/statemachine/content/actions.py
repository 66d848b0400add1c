"""Makes the actions and the reactions of content into records."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from msgspec.structs import replace

from tussle.events.commands import Command
from tussle.events.facts import Square
from tussle.messages import OWN_NAME, Reason, Why, words
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.basics import reasons
from tussle.statemachine.content import costs, describing, parts
from tussle.statemachine.content.aiming import Aim, wrong_side
from tussle.statemachine.content.occasion import Occasion
from tussle.statemachine.content.selectors import Area
from tussle.statemachine.content.shapes import ContentAction, ContentStep, ContentTest, listed
from tussle.statemachine.content.steps import plain_roll, run_steps
from tussle.statemachine.content.tests import Tester
from tussle.statemachine.kernel import timers
from tussle.statemachine.kernel.actions import AVOIDED, Action, Reaction
from tussle.statemachine.kernel.overlay import rule, rules_of
from tussle.statemachine.kernel.ruleset import Ruleset
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.kernel.spans import Attempt, Unprompted


@rule
def kept_from_attacking(state: Encounter, who: Combatant, needs: tuple[str, ...]) -> Reason | None:
    return rules_of(state).cannot_attack(state, who, needs)


def record_of(name: str, action: ContentAction, rules: Ruleset) -> Action | Reaction:
    return (_Answer if action.answers else _Own)(name, action, rules).record()


def _unmet(state: Encounter, needs: ContentTest, occasion: Occasion) -> Reason | None:
    target = occasion.other or occasion.owner
    return Tester(state, state, occasion, target).objection(needs, target)


class _Own:
    """An action of the content, around the `base` whose attempt it makes."""

    def __init__(self, name: str, action: ContentAction, rules: Ruleset) -> None:
        self._name, self._action, self._aim = name, action, Aim(name, action)
        self._base = rules.by_name[action.like] if action.like else self._plain()
        self._steps = action.instead or action.then
        self._tests = [
            test for test, at in parts.with_inner_tests(action.needs) if ".not" not in at
        ]
        steps = [step for step, _ in parts.steps_of(action)]
        selectors = (step.who for step in steps if not isinstance(step.who, str))
        self._spread_of_steps = max((each.within for each in selectors), default=0)
        self._moves_the_actor = any(s.who == "self" and (s.push or s.pull) for s in steps)

    def _plain(self) -> Action:
        aim = self._aim
        return Action(
            self._name,
            self._try,
            aim.candidates,
            aim.objection,
            aim.needs,
            aim.takes,
            span=aim.span,
            can_fail=True,
            attacks=not self._action.answers and "enemies",
        )

    def record(self) -> Action | Reaction:
        action, base = self._action, self._base
        usual = base.cost if isinstance(base.cost, int) else self._base_cost
        return Action(
            self._name,
            self._run,
            self._candidates,
            self._objection,
            base.needs,
            base.takes,
            usual if action.cost is None else action.cost,
            base.span and self._span,
            base.can_fail,
            describing.of_action(action, base.description),
            action.label or "",
            action.like,
            self._conclude,
            base.attacks,
            base.follows_up,
            base.borrows,
            on_self=self._aim.on_self and not action.like,
            spread=self._spread_of_steps + (self._aim.size or 0),
            notes=describing.notes(action),
            steps_to=bool(action.like),
        )

    def _as_base(self, command: Command) -> Command:
        return replace(command, action=self._base.name)

    def _base_cost(self, command: Command) -> int:
        return self._base.cost_of(self._as_base(command))

    def _span(self, state: Encounter, who: Combatant, command: Command) -> dict[str, Any]:
        return self._base.span(state, who, self._as_base(command)) if self._base.span else {}

    def _unavailable(self, state: Encounter, who: Combatant) -> Reason | None:
        """Whatever it would be aimed at."""
        action = self._action
        if action.learned and self._name not in who.knows:
            name = OWN_NAME(id=self._name, name=action.label or words(self._name))
            return reasons.DOES_NOT_KNOW(who=who, action=name)
        own = action.needs.self
        return (
            costs.cannot_pay(rules_of(state), who, self._name, action)
            or (
                own
                and isinstance(own, tuple)
                and _unmet(state, ContentTest(own), self._occasion(who, who))
            )
            or timers.forbidden_within(state, who, self._base.name)
            or (timers.rooted(state, who) if self._moves_the_actor else None)
        )

    def _occasion(self, who: Combatant, target: Combatant, to: Square | None = None) -> Occasion:
        name = self._name
        return Occasion(name, who, who, target, bool(self._action.answers), (name,), by=who, to=to)

    def _candidates(self, state: Encounter, who: Combatant) -> Iterable[Command]:
        if self._unavailable(state, who):
            return ()
        return (replace(each, action=self._name) for each in self._base.candidates(state, who))

    def _objection(self, state: Encounter, who: Combatant, command: Command) -> Reason | str | None:
        action = self._action
        reason = self._unavailable(state, who) or self._base.objection(
            state, who, self._as_base(command)
        )
        if reason:
            return reason
        if action.like and command.to and "to" in self._base.takes:
            who = replace(who, position=command.to)
        for id in command.targets or (command.target or who.id,):
            target = who if id == who.id else state.who(id)
            if reason := (
                (wrong_side(action, who, target) if command.aimed_at else None)
                or (None if action.like else self._cannot_attack(state, who, target, command))
                or _unmet(state, action.needs, self._occasion(who, target))
            ):
                return reason
        return None

    def _cannot_attack(
        self, state: Encounter, who: Combatant, target: Combatant, command: Command
    ) -> Reason | None:
        reason = kept_from_attacking(state, who, self._despite(who, target))
        if not reason or target.team != who.team:
            return reason
        area = self._aim.area(state, who, command)
        touched = self._aim.touched(state, who, area) if area else ()
        return reason if any(other.team != who.team for other in touched) else None

    def _despite(self, who: Combatant, target: Combatant) -> tuple[str, ...]:
        """The actor's conditions and holds that it needs, and that so do not hinder it."""
        needs = self._action.needs
        own = dict(parts.parties_of(needs)).get("self", ContentTest())
        found = list(listed(own.has))
        named = {name for test in self._tests for name in listed(test.has)}
        of_a_hold = any(test.position or test.role or test.holding is True for test in self._tests)
        if any(of_a_hold or hold.state in named for hold in who.grips_on(target)):
            found.append("grappling")
        if of_a_hold:
            found += [hold.state for hold in target.grips_on(who)]
        return tuple(found)

    def _run(self, scene: Scene, who: Combatant, command: Command) -> None:
        costs.pay(scene, who, self._name, self._action)
        self._conclude(scene, who, partial(self._attempt, scene, who, self._as_base(command)))
        costs.settle_up(scene, who, self._action)

    def _attempt(self, scene: Scene, who: Combatant, command: Command) -> None:
        if self._base.can_fail or scene.succeeds(scene.state.who(command.target or who.id)):
            self._base.run(scene, who, command)

    def _try(self, scene: Scene, who: Combatant, command: Command) -> None:
        """The attempt of an action that is like no other. Only a reaction defends against it."""
        roll, target = self._action.roll, scene.state.who(command.target or who.id)
        if roll and not plain_roll(scene, who, self._name, roll).success:
            return
        if self._aim.size is not None:
            scene.succeeds(who)
            return
        if self._base.is_attack(who, target):
            scene.foregone(True)
            if scene.react(target, who) is AVOIDED:
                return
        scene.succeeds(target)

    def _conclude(self, scene: Scene, who: Combatant, attempt: Callable[[], None]) -> None:
        own = scene.innermost(Attempt)
        assert own is not None
        own.lent, command = self._action.instead is not None, own.command
        attempt()
        for target in own.successes:
            aimed = replace(command, target=target.id, onto=None) if self._action.like else command
            if area := self._aim.area(scene.state, who, aimed):
                self._spread(scene, own, area, scene.state.who(aimed.target or who.id))
            else:
                self._run_steps(scene, own, self._steps, target)
        put_off = any(details.command for details in who.status_details.values())
        if self._action.failed and not (own.successes or put_off):
            first = next(iter(command.aimed_at), who.id)
            self._run_steps(scene, own, self._action.failed, scene.state.who(first))

    def _run_steps(
        self, scene: Scene, own: Attempt, steps: Iterable[ContentStep], target: Combatant
    ) -> Occasion:
        occasion = self._occasion(own.who, target, own.command.to)
        occasion.dealt = own.dealt.get((own.who.id, target.id), 0)
        run_steps(scene, steps, occasion, target)
        return occasion

    def _spread(self, scene: Scene, own: Attempt, area: Area, aimed_at: Combatant) -> None:
        who, state = own.who, scene.state
        for_each = [s for s in self._steps if s.who == "target" and not (s.zone or s.teleport)]
        squares = area.squares(state) if self._aim.lays_a_zone else []
        dealt = 0
        for target in self._aim.touched(state, who, area) if for_each else ():
            if target.team != who.team and target not in own.successes:
                scene.hits(who, target, self._name)
            dealt += self._run_steps(scene, own, for_each, target).dealt
        once = self._occasion(who, aimed_at, own.command.to)
        once.dealt, once.area = dealt, squares
        run_steps(scene, (step for step in self._steps if step not in for_each), once, aimed_at)


_CANNOT_SPARE = Why("cannot_spare_action", "{who} cannot spare the action that this takes.")


class _Answer(_Own):
    def record(self) -> Reaction:
        action = self._action
        return Reaction(
            self._name,
            action.answers or "",
            self._base.candidates,
            self._cannot_answer,
            self._answer,
            action.cost or 0,
            describing.of_action(action, ""),
            action.label or "",
            describing.notes(action),
        )

    def _cannot_answer(
        self, scene: Scene, who: Combatant, attacker: Combatant | None, answer: Command
    ) -> Reason | str | None:
        state = scene.state
        spare = who.actions_left + scene.rules.actions_per_round(who) - who.borrowed
        if (self._action.cost or 0) > max(spare, 0):
            return _CANNOT_SPARE(who=who)
        target = attacker or who
        return (
            self._unavailable(state, who)
            or wrong_side(self._action, who, target)
            or self._base.objection(state, who, replace(answer, target=target.id))
            or _unmet(state, self._action.needs, self._answering(scene, who, target, answer))
        )

    def _answering(self, scene: Scene, who: Combatant, to: Combatant, answer: Command) -> Occasion:
        occasion, attack = self._occasion(who, to, answer.to), scene.innermost(Attempt)
        if attack and attack.who.id == to.id:
            occasion.actions = (attack.action.name,)
        return occasion

    def _answer(
        self, scene: Scene, who: Combatant, attacker: Combatant | None, answer: Command
    ) -> bool:
        action, target = self._action, attacker or who
        if action.cost:
            scene.spend(who, action.cost, ahead=True)
        costs.pay(scene, who, self._name, action)
        occasion = self._answering(scene, who, target, answer)
        own = Attempt(who, self._base, replace(answer, target=target.id))
        with scene.within(Unprompted()), scene.within(own):
            succeeds = not action.roll or plain_roll(scene, who, self._name, action.roll).success
            run_steps(scene, action.then if succeeds else action.failed, occasion, target)
        costs.settle_up(scene, who, action)
        return occasion.avoided
