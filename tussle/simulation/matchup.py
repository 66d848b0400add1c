"""A fight to the finish, made from a scenario file or from sheet files."""

from collections.abc import Iterable, Sequence
from itertools import count
from math import isqrt
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from tussle import limits
from tussle.errors import Invalid, Refused
from tussle.events.commands import CombatantSetup, Setup
from tussle.events.validation import parse
from tussle.scenarios.characters import read_sheet
from tussle.scenarios.files import read_scenarios
from tussle.scenarios.house_rules import read_house_rules
from tussle.scenarios.nodes import Fields
from tussle.scenarios.parsing import read_documents
from tussle.scenarios.reader import LENIENT
from tussle.statemachine import registry
from tussle.statemachine.creation import founding

VERSUS = "vs"
_TABLE_MANNERS = ("turns", "prompts", "prompt_seconds", "turn_seconds", "end_when")


class Matchup(NamedTuple):
    """In `setup`, everyone has a name, a team and a square. `notes` say what was left aside."""

    title: str
    setup: Setup
    notes: tuple[str, ...] = ()

    @property
    def sides(self) -> dict[str, str]:
        """What to call each team: a team of one goes by its member's name."""
        members: dict[str, list[CombatantSetup]] = {}
        for who in self.setup.combatants:
            members.setdefault(_team(who), []).append(who)
        called = {
            team: everyone[0].name or team if [who.id for who in everyone] == [team] else team
            for team, everyone in members.items()
        }
        names = list(called.values())
        return {
            t: name if names.count(name) == 1 else f"{name} ({t})" for t, name in called.items()
        }


def read_matchup(
    paths: Sequence[str], house_rules: Iterable[str] = (), distance: int | None = None
) -> Matchup:
    """No path gives the demo. `house_rules` are `KEY=VALUE`, and `distance` parts the sides."""
    if not paths:
        matchup = Matchup("", parse(Setup, registry.demo()["setup"]))
    elif len(paths) == 1:
        matchup = _from_scenario(Path(paths[0]))
    else:
        matchup = _from_sheets(paths)
    setup = matchup.setup
    if distance is not None:
        setup = replace(setup, combatants=_placed(setup.combatants, distance, everyone=True))
    options = {key: value for key, value in setup.options.items() if key not in _TABLE_MANNERS}
    options |= read_house_rules(registry.find(setup.ruleset), house_rules)
    options["end_when"] = "last_team"
    setup = replace(setup, options=options, rolls=None)
    entrants = founding("matchup", setup, "").combatants
    if len({entrant.team for entrant in entrants}) < 2:
        raise Invalid(
            f'Everyone is on the team "{entrants[0].team}", so there is nobody to fight.'
            f" Give another `team`, or put `{VERSUS}` between the sides' sheet files."
        )
    combatants = tuple(
        replace(given, name=each.name, team=each.team, position=each.position, autopilot=False)
        for given, each in zip(setup.combatants, entrants, strict=True)
    )
    rules = registry.find(setup.ruleset, setup.ruleset_version)
    warnings = [
        f"{each.name} {warning}."
        for each in entrants
        for warning in rules.warnings(parse(rules.sheet, each.sheet))
    ]
    matchup = matchup._replace(notes=(*matchup.notes, *warnings))
    matchup = matchup._replace(setup=replace(setup, combatants=combatants))
    return matchup._replace(title=matchup.title or " vs ".join(matchup.sides.values()))


def _team(who: CombatantSetup) -> str:
    return who.team or who.id


def _is_scenario(path: Path) -> bool:
    return any(
        not isinstance(node, Fields)
        or "combatants" in LENIENT.fields(node, ["combatants"], "a file")
        for node in read_documents(path)
    )


def _from_scenario(path: Path) -> Matchup:
    if not _is_scenario(path):
        raise Invalid(
            f"{path}: this has no `combatants`. Give one scenario file, or two or more sheet files."
        )
    scenario, *others = read_scenarios(path)
    try:
        setup = parse(Setup, scenario.setup)
        founding("matchup", setup, "")
    except Refused as error:
        raise type(error)(f"{path}: {error.detail}") from None
    notes = []
    if others:
        notes.append(f"{path} holds {len(others) + 1} scenarios. This is the first.")
    if scenario.steps or setup.rolls:
        notes.append("The scenario's steps and scripted rolls are not played.")
    if (turns := setup.options.get("turns", "ordered")) != "ordered":
        notes.append(f"Turns are taken in order, though the scenario has `turns: {turns}`.")
    if setup.options.get("prompts") == "never":
        notes.append("Defences are chosen at prompts, though the scenario has `prompts: never`.")
    return Matchup("" if scenario.title == "Untitled" else scenario.title, setup, tuple(notes))


def _from_sheets(paths: Sequence[str]) -> Matchup:
    groups: list[list[Path]] = [[]]
    for path in paths:
        if path.lower() == VERSUS:
            groups.append([])
        else:
            groups[-1].append(Path(path))
    if not all(groups):
        raise Invalid(f"`{VERSUS}` needs a sheet file on each side.")
    ruleset, notes = None, []
    taken: dict[str, CombatantSetup] = {}
    for side, group in enumerate(groups, 1):
        for file in group:
            if _is_scenario(file):
                raise Invalid(f"{file}: this is not a sheet. A scenario must be the only file.")
            character = read_sheet(file)
            if character.ruleset != (ruleset := ruleset or character.ruleset):
                raise Invalid(
                    f"{file} is a {character.ruleset} sheet, but {groups[0][0]} is {ruleset}."
                )
            if character.left_out:
                notes.append(f"{file} has more than its sheet can hold: `tussle import` lists it.")
            who = _distinct(parse(CombatantSetup, character.combatant), taken)
            if len(groups) > 1:
                who = replace(who, team=f"Side {side}" if len(group) > 1 else None)
            taken[who.id] = who
    combatants = _placed(taken.values(), 1, everyone=False)
    setup = parse(Setup, {"ruleset": ruleset, "combatants": combatants})
    return Matchup("", setup, tuple(dict.fromkeys(notes)))


def _distinct(who: CombatantSetup, taken: dict[str, CombatantSetup]) -> CombatantSetup:
    """A second Ana becomes Ana 2."""
    if who.id not in taken:
        return who
    id, name = who.id[: limits.ID_LENGTH - 8], (who.name or who.id)[: limits.NAME_LENGTH - 8]
    n = next(n for n in count(2) if f"{id}_{n}" not in taken)
    return replace(who, id=f"{id}_{n}", name=f"{name} {n}")


def _placed(
    combatants: Iterable[CombatantSetup], distance: int, *, everyone: bool
) -> tuple[CombatantSetup, ...]:
    """Each side shares a square, so that up to four sides are all equally far apart."""
    listed = list(combatants)
    teams = list(dict.fromkeys(map(_team, listed)))
    width = isqrt(len(teams) - 1) + 1
    squares = {t: (n % width * distance, n // width * distance) for n, t in enumerate(teams)}
    return tuple(
        replace(who, position=squares[_team(who)]) if everyone or who.position is None else who
        for who in listed
    )
