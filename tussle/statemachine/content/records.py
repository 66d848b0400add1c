"""Makes content into the same records that the stock rules are made of."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from typing import Any

from msgspec import json
from msgspec.structs import replace

from tussle.events.commands import Command
from tussle.events.facts import Supplied
from tussle.messages import (
    OWN_NAME,
    Reason,
    Why,
    words,
)
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.basics import reasons
from tussle.statemachine.basics.dice import Check, Dice
from tussle.statemachine.content.shapes import Content, ContentAction, ContentStatus
from tussle.statemachine.content.steps import Cause, run_steps
from tussle.statemachine.kernel import timers
from tussle.statemachine.kernel.actions import Action
from tussle.statemachine.kernel.overlay import Overlay, rule, rules_of
from tussle.statemachine.kernel.ruleset import Ruleset
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.kernel.spans import Attempt
from tussle.statemachine.kernel.statuses import Status
from tussle.statemachine.toolkit import common


def with_content(rules: Ruleset, content: dict[str, Any]) -> Ruleset:
    """`content` has been through `read_content`."""
    return _overlaid(rules, json.encode(content)) if content else rules


@lru_cache(maxsize=128)
def _overlaid(rules: Ruleset, text: bytes) -> Ruleset:
    content = json.decode(text, type=Content)
    statuses = [_status(name, status) for name, status in content.statuses.items()]
    actions = [_Own(name, action, rules).record() for name, action in content.actions.items()]
    dice_for = {**rules.dice_for, **dict.fromkeys(("check", "damage", "healing"))}
    return rules.overlaid(
        Overlay(
            *statuses,
            *actions,
            dice_for=dice_for,
            content_actions=tuple(content.actions),
            without_content=rules,
        )
    )


def _status(name: str, status: ContentStatus) -> Status:
    def tick(scene: Scene, who: Combatant) -> None:
        by = who.status_details[name].by if name in who.status_details else None
        run_steps(
            scene, status.each_turn, Cause(name, scene.state.combatants.get(by or ""), who), who
        )

    return Status(
        name,
        status.turns,
        status.rounds,
        tick if status.each_turn else None,
        status.modifiers,
        frozenset(status.forbids),
        status.again,
        status.after,
        begins=status.begins,
        ends=status.ends,
    )


def _plain(name: str, action: ContentAction) -> Action:
    """The attempt of an action that is like no other: its range, and its roll."""
    reach, roll = action.range, action.roll

    def attempt(scene: Scene, who: Combatant, command: Command) -> None:
        if (
            roll is None
            or scene.check(
                who, "check", Check(name, Dice.parse(roll.dice), needs=roll.needs)
            ).success
        ):
            scene.succeeds(scene.state.who(command.target or who.id))

    if reach is None:
        return Action(name, attempt, common.just(name), common.no_objection, can_fail=True)

    def too_far(state: Encounter, who: Combatant, command: Command) -> Reason | None:
        return common.out_of_reach(who, state.who(command.target), reach)

    return Action(
        name,
        attempt,
        common.at_those_within(reach, name),
        too_far,
        ("target",),
        can_fail=True,
        attacks="enemies",
    )


_NO_SUPPLY = Why("no_supply", "{who} has no {supply} left.")
_NEEDS_CONDITION = Why("needs_condition", "{who} must be {condition} for that.")


@rule
def kept_from_attacking(state: Encounter, who: Combatant, needs: tuple[str, ...]) -> Reason | None:
    return rules_of(state).cannot_attack(state, who, needs)


class _Own:
    """An action of the content, around the `base` whose attempt it makes."""

    def __init__(self, name: str, action: ContentAction, rules: Ruleset) -> None:
        self._name, self._action = name, action
        self._base = rules.by_name[action.like] if action.like else _plain(name, action)

    def record(self) -> Action:
        action, base = self._action, self._base
        return Action(
            self._name,
            self._run,
            self._candidates,
            self._objection,
            base.needs,
            base.takes,
            (base.cost if isinstance(base.cost, int) else self._base_cost)
            if action.cost is None
            else action.cost,
            base.span and self._span,
            base.can_fail,
            action.description or (base.description if action.instead is None else ""),
            action.label or "",
            action.like,
            self._conclude,
            base.attacks,
            base.follows_up,
            base.borrows,
        )

    def _as_base(self, command: Command) -> Command:
        return replace(command, action=self._base.name)

    def _base_cost(self, command: Command) -> int:
        return self._base.cost_of(self._as_base(command))

    def _span(self, state: Encounter, who: Combatant, command: Command) -> dict[str, Any]:
        return self._base.span(state, who, self._as_base(command)) if self._base.span else {}

    def _unavailable(self, state: Encounter, who: Combatant) -> Reason | None:
        action = self._action
        if action.learned and self._name not in who.knows:
            name = OWN_NAME(id=self._name, name=action.label or words(self._name))
            return reasons.DOES_NOT_KNOW(who=who, action=name)
        if action.uses and not who.supplies.get(action.uses):
            return _NO_SUPPLY(who=who, supply=action.uses)
        return self._lacks(who, action.needs.self) or timers.forbidden_within(
            state, who, self._base.name
        )

    def _lacks(self, who: Combatant, needed: Iterable[str]) -> Reason | None:
        for condition in needed:
            # Whoever only looks dead must pass for dead, and for nothing else.
            has = (
                who.looks_dead
                if condition == "dead"
                else who.has(condition) or condition in who.conditions()
            )
            if not has or condition == "apparently_dead":
                return _NEEDS_CONDITION(who=who, condition=condition)
        return None

    def _candidates(self, state: Encounter, who: Combatant) -> Iterable[Command]:
        if self._unavailable(state, who):
            return ()
        return (replace(each, action=self._name) for each in self._base.candidates(state, who))

    def _objection(self, state: Encounter, who: Combatant, command: Command) -> Reason | str | None:
        reason = self._unavailable(state, who) or self._base.objection(
            state, who, self._as_base(command)
        )
        if (
            not (reason or self._action.like)
            and state.who(command.target or who.id).team != who.team
        ):
            needs = self._action.needs
            reason = kept_from_attacking(state, who, (*needs.self, *needs.target))
        for id in command.targets or (command.target or who.id,):
            reason = reason or self._lacks(state.who(id), self._action.needs.target)
        return reason

    def _run(self, scene: Scene, who: Combatant, command: Command) -> None:
        if supply := self._action.uses:
            scene.record(Supplied(who.id, {supply: who.supplies[supply] - 1}, self._name))
        self._conclude(scene, who, partial(self._attempt, scene, who, self._as_base(command)))

    def _attempt(self, scene: Scene, who: Combatant, command: Command) -> None:
        if self._base.can_fail or scene.succeeds(scene.state.who(command.target or who.id)):
            self._base.run(scene, who, command)

    def _conclude(self, scene: Scene, who: Combatant, attempt: Callable[[], None]) -> None:
        action = self._action
        own = scene.innermost(Attempt)
        assert own is not None
        own.lent = action.instead is not None
        attempt()
        for target in own.successes:
            run_steps(scene, action.instead or action.then, Cause(self._name, who, who), target)
