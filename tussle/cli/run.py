"""`tussle run`: plays scenario files, narrates them and checks their expectations."""

import secrets
from pathlib import Path
from typing import Annotated, Any, TypedDict

import typer

from tussle.cli.output import JsonFlag, complain, print_json, print_timeline, say
from tussle.errors import Invalid, Refused, TooLarge
from tussle.fight import Fight
from tussle.projections.documents import LineDocument, StateDocument
from tussle.scenarios.files import Located, locate_scenarios
from tussle.scenarios.runner import Failure, play
from tussle.scenarios.scenario import Scenario


class _Failed(TypedDict):
    step: int
    line: int
    column: int
    message: str
    bad_input: bool


class _Result(TypedDict):
    file: str
    line: int
    title: str
    passed: bool
    failures: list[_Failed]
    timeline: list[LineDocument]
    state: StateDocument | None


def run(
    files: Annotated[list[Path], typer.Argument(help="Scenario files, in YAML or JSON.")],
    json: JsonFlag = False,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Leave out the narration.")] = False,
    seed: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="Repeat the dice of the run that had this seed."),
    ] = None,
) -> None:
    """Play scenario files, narrate them and check their expectations."""
    seed = secrets.token_hex(4) if seed is None else seed
    results: list[_Result] = []
    errors: list[str] = []
    for file in files:
        try:
            scenarios = locate_scenarios(file)
        except Refused as error:
            errors.append(error.detail)
            complain(error.detail)
            continue
        for located in scenarios:
            results.append(result := _play(located, seed, narrated=not quiet))
            if not json:
                _tell(result, quiet)

    failures = [failure for result in results for failure in result["failures"]]
    passed = sum(result["passed"] for result in results)
    failed = len(results) - passed
    if json:
        summary = {"passed": passed, "failed": failed, "seed": seed, "errors": errors}
        print_json(summary | {"scenarios": results})
    elif results:
        unread = f", {len(errors)} of {len(files)} files not read" if errors else ""
        again = f" To roll the same dice again, add --seed {seed}" if failed else ""
        say(f"{passed} passed, {failed} failed{unread}.{again}")
    if errors or any(failure["bad_input"] for failure in failures):
        raise typer.Exit(2)
    if failures:
        raise typer.Exit(1)


def _play(located: Located, seed: str, *, narrated: bool) -> _Result:
    scenario, places = located
    fights: list[Fight] = []

    def create(setup: dict[str, Any]) -> Fight:
        # A clock that stands still lets no deadline pass, and makes the output repeatable.
        fights.append(Fight(setup, seed=seed, clock=lambda: 0))
        return fights[0]

    failures = [
        _Failed(
            step=failure.step,
            line=places[failure.step].line,
            column=places[failure.step].column,
            message=failure.message,
            bad_input=_is_bad_input(scenario, failure),
        )
        for failure in play(scenario, create)
    ]
    return _Result(
        file=places[0].file,
        line=places[0].line,
        title=scenario.title,
        passed=not failures,
        failures=failures,
        timeline=fights[0].timeline() if fights and narrated else [],
        state=fights[0].state if fights else None,
    )


def _is_bad_input(scenario: Scenario, failure: Failure) -> bool:
    expected = scenario.steps[failure.step - 1].refused if failure.step else scenario.refused
    return expected is None and isinstance(failure.refusal, Invalid | TooLarge)


def _tell(result: _Result, quiet: bool) -> None:
    if not quiet:
        say(result["title"], "bold underline")
        print_timeline(result["timeline"])
    for failure in result["failures"]:
        place = f"{result['file']}:{failure['line']}:{failure['column']}"
        step = f"step {failure['step']}" if failure["step"] else "setup"
        say(f"{place}: {result['title']}, {step}: {failure['message']}", "red")
    if not quiet:
        say(*(("Passed.", "green") if result["passed"] else ("Failed.", "bold red")))
        say()
