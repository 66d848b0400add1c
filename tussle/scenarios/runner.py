"""Plays a scenario against anything that takes commands: a `Fight`, or one behind a service."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, Protocol

from msgspec import to_builtins

from tussle.errors import Refused
from tussle.events.validation import as_sent
from tussle.projections.documents import PromptDocument, StateDocument
from tussle.scenarios.expectations import unmet
from tussle.scenarios.scenario import Scenario, Step


class Playable(Protocol):
    @property
    def state(self) -> StateDocument: ...

    def send(self, command: Mapping[str, Any]) -> object: ...


class Failure(NamedTuple):
    """`step` counts from 1, and is 0 for the creation of the encounter."""

    step: int
    message: str
    refusal: Refused | None = None


def play(scenario: Scenario, create: Callable[[dict[str, Any]], Playable]) -> list[Failure]:
    """What was not as expected. It stops after the first step that fails."""
    try:
        fight = create(scenario.setup)
    except Refused as refusal:
        return list(_check_refusal(0, scenario.refused, refusal))
    if scenario.refused:
        return [Failure(0, f"Creation should be refused as {scenario.refused}, but succeeded.")]
    for number, step in enumerate(scenario.steps, start=1):
        if failures := list(_play_step(fight, number, step)):
            return failures
    return []


def _check_refusal(number: int, expected: str | None, refusal: Refused) -> Iterator[Failure]:
    if refusal.code != expected:
        instead = f", not {expected}" if expected else ""
        yield Failure(number, f"Refused as {refusal.code}{instead}: {refusal.detail}", refusal)


def _play_step(fight: Playable, number: int, step: Step) -> Iterator[Failure]:
    before = fight.state
    try:
        fight.send(step.command)
    except Refused as refusal:
        yield from _check_refusal(number, step.refused, refusal)
        if fight.state != before:
            yield Failure(number, "The command was refused, but the state changed.")
        if refusal.code != step.refused:
            return
    else:
        if step.refused:
            yield Failure(number, f"It should be refused as {step.refused}, but was accepted.")
        try:
            yield from (Failure(number, message) for message in _answer_prompts(fight, step))
        except Refused as refusal:
            yield from _check_refusal(number, None, refusal)
    if step.expect is not None:
        yield from (Failure(number, message) for message in unmet(step.expect, fight.state))


def _answer_prompts(fight: Playable, step: Step) -> Iterator[str]:
    waiting: dict[str, list[dict[str, Any]]] = {
        id: [{"action": a} if isinstance(a, str) else as_sent(to_builtins(a)) for a in answers]
        for id, answers in step.answers.items()
    }
    while (prompt := fight.state["pending"]) is not None:
        actor = prompt["actor"]
        offered = {option["command"]["action"] for option in prompt["options"]}
        for action in offered.intersection(step.never_offered.get(actor, ())):
            yield f"{actor} was offered {action}."
        queue = waiting.get(actor, [])
        answer = queue.pop(0) if queue and _offers(prompt, queue[0]) else {"action": "decline"}
        fight.send(answer | {"actor": actor, "prompt": prompt["id"]})
    for id, answers in waiting.items():
        for answer in answers:
            yield f"{id} was never offered {answer if len(answer) > 1 else answer['action']}."


def _offers(prompt: PromptDocument, answer: dict[str, Any]) -> bool:
    wanted = [item for item in answer.items() if item[0] not in ("rolls", "nonce")]
    offered = [as_sent(option["command"]).items() for option in prompt["options"]]
    return any(all(item in option for item in wanted) for option in offered)
