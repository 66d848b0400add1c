"""Decides the first events of an encounter."""

from functools import partial
from typing import Any, Literal

from msgspec import to_builtins

from tussle import limits
from tussle.errors import Invalid
from tussle.events.codec import FORMAT, Event
from tussle.events.commands import Command, Options, Setup, Stamp
from tussle.events.facts import Created, Entrant, Fact, Terms
from tussle.events.validation import parse, unknown
from tussle.projections.fold import fold
from tussle.projections.state import Encounter
from tussle.statemachine import registry
from tussle.statemachine.basics import clock
from tussle.statemachine.basics.script import check_rolls
from tussle.statemachine.basics.seed import Chance
from tussle.statemachine.content import check_against_setup, load, ruleset_for, zones
from tussle.statemachine.deciding import carrying
from tussle.statemachine.deciding.entrants import admit, turned
from tussle.statemachine.kernel.exchange import Exchange
from tussle.statemachine.kernel.ruleset import Ruleset
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.kernel.spans import Unprompted
from tussle.statemachine.toolkit import turns


def founding(encounter: str, setup: Setup, seed_hash: str) -> Created:
    """The first fact, or an error that names what is wrong with `setup`."""
    if not 1 <= len(encounter) <= limits.ID_LENGTH:
        raise Invalid(f"An encounter's id must have 1 to {limits.ID_LENGTH} characters.")
    rules = registry.find(setup.ruleset, setup.ruleset_version)
    terms, house_rules = _split(rules, setup)
    content, entrants = admit_all(rules, terms, house_rules, setup)
    if terms.order is not None and sorted(terms.order) != sorted(entrants):
        for id in terms.order:
            if id not in entrants:
                raise unknown("options.order", id, entrants, "combatant")
        raise Invalid("`options.order` must name every combatant exactly once.")
    return Created(
        encounter,
        rules.name,
        rules.version,
        seed_hash,
        tuple(entrants.values()),
        terms,
        to_builtins(house_rules),  # A copy: a caller in this process may change its own.
        setup.labels,
        setup.rolls,
        content=content,
    )


def admit_all(
    rules: Ruleset, terms: Terms, house_rules: dict[str, Any], setup: Setup
) -> tuple[dict[str, Any], dict[str, Entrant]]:
    """The content as it is stored, and everyone who begins the fight."""
    typed: object = parse(rules.house_rules, house_rules, "$.options")
    rules, obstacles = ruleset_for(rules, setup.content), frozenset(terms.obstacles)
    entrants = {}
    for n, given in enumerate(setup.combatants):
        where = f"$.combatants[{n}]"
        if given.id in entrants:
            raise Invalid(f'Two combatants have the id "{given.id}" - at `{where}.id`')
        entrants[given.id] = admit(rules, typed, terms, obstacles, given, where, first=n == 0)
    everyone = list({(who.team, who.position): who for who in entrants.values()}.values())
    for given in setup.combatants:
        entrants[given.id] = turned(rules, terms, entrants[given.id], given, everyone)
    if rules.content or terms.terrain:
        check_against_setup(rules, terms, typed, entrants.values())
    return rules.content, entrants


def opening(created: Created, chance: Chance, stamp: Stamp) -> list[Fact]:
    """`created` and what follows from it: initiative, the first round and the first turn."""
    state = fold([Event(FORMAT, 0, stamp.at, b"", created)])
    check_rolls(state, created.rolls or {}, registry.bind(state).dice_for)
    exchange = Exchange(state, Command("create", rolls=created.rolls), chance)
    exchange.run(partial(_open, created))
    facts = [created, *exchange.facts]
    return [*facts, *clock.changes(Encounter(), created.terms, facts, stamp)]


def _open(created: Created, scene: Scene) -> None:
    with scene.within(Unprompted()):
        if created.content:
            load.check(scene)
            zones.lay_terrain(scene)
        for entrant in created.combatants:
            carrying.bring_in(scene, scene.state.who(entrant.id), entrant.carry)
        turns.begin(scene)
        turns.carry_on(scene)


def _split(rules: Ruleset, setup: Setup) -> tuple[Terms, dict[str, object]]:
    """Parts the options that every ruleset has from the house rules."""
    shared = Options.__struct_fields__
    known = (*shared, *getattr(rules.house_rules, "__struct_encode_fields__", ()))
    for name in setup.options:
        if name not in known:
            raise unknown("options", name, known, "option")
    rules.check_honoured((name for name, on in setup.options.items() if on), "$.options")
    options = parse(Options, {k: v for k, v in setup.options.items() if k in shared}, "$.options")
    bounds = options.bounds
    if bounds:
        (x1, y1), (x2, y2) = bounds
        bounds = (min(x1, x2), min(y1, y2)), (max(x1, x2), max(y1, y2))
    terms = Terms(
        options.order,
        options.turns,
        options.obstacles,
        _milliseconds(options.prompt_seconds),
        _milliseconds(options.turn_seconds),
        options.end_when,
        bounds,
        options.leave,
        options.secrets,
        options.facing,
        options.no_quarter,
        prompts=_prompts(options),
        players_may=options.players_may,
        max_rounds=options.max_rounds,
        terrain=options.terrain,
    )
    return terms, {k: v for k, v in setup.options.items() if k not in shared}


def _prompts(options: Options) -> Literal["ask", "never"]:
    if options.turns != "simultaneous":
        return options.prompts or "ask"
    if options.prompts == "ask":
        raise Invalid('Simultaneous turns take only "never" - at `$.options.prompts`')
    return "never"


def _milliseconds(seconds: float | None) -> int | None:
    return None if seconds is None else round(seconds * 1000)
