"""The tables of each shipped ruleset, and the diagrams of the state machines."""

from collections.abc import Callable, Iterator, Mapping

from scripts.reference.markdown import code, table
from scripts.reference.records import Records
from tussle.rules import Action, Ruleset, Table
from tussle.rulesets import d20, three_d6
from tussle.rulesets.d20.body.means import BASIC, TECHNIQUES
from tussle.rulesets.d20.body.sheet import KNOWN_TO_ALL
from tussle.statemachine import registry
from tussle.statemachine.basics.machines import MACHINES

STATE_MACHINES = """\
# State machines

A combatant can be prone, stunned and choked at once, so its status is several small machines side
by side. Each is a table that the `transitions` library enforces, and each change is a
[`transition` event](events.md#transition) that names the trigger on its arrow. A machine rests at
the state that the dot points to.

Only a moderator's correction takes the arrow `undo_death`.

A change can cause others, as when the unconscious fall and let go:
see [the shared rulings](rules/README.md#our-rulings). The arrows from `dead` and `apparently_dead`
back to themselves keep a secret: a wound leaves the same events, whether or not its victim is
dead."""

HOLDS = """\
## Each ruleset's own

There is one hold machine for each holder, victim and body part, and each ruleset has its own table
for it. That comes first below. Any other machine that a ruleset declares rests at `none`."""

TABLES = """\
# Tables of `{name}`

These are the sheet, the actions and the house rules of version {version}. [The rules]({name}.md)
say how they work, and [the commands](../commands.md#fields-of-actions-and-answers) what each field
of an action means. A number with no upper bound here has [the limit of an amount](../limits.md)."""


def diagram(machine: Table) -> str:
    return f"```mermaid\n{machine.diagram()}\n```"


def state_machines() -> Iterator[str]:
    yield STATE_MACHINES
    for machine in MACHINES:
        yield f"## {machine.name.title()}"
        yield diagram(machine)
    yield HOLDS
    for rules in map(registry.find, registry.SHIPPED):
        yield f"### [`{rules.name}`](rules/{rules.name}.md)"
        yield from map(diagram, (rules.holds, *rules.machines[len(MACHINES) :]))


def _action(action: Action) -> tuple[object, ...]:
    cost = action.cost if isinstance(action.cost, int) else "Varies"
    return f"`{action.name}`", code(action.needs), code(action.takes), cost, action.description


def _three_d6(rules: Ruleset) -> Iterator[str]:
    yield "## Defences"
    defences = rules.all(three_d6.Defense).values()
    yield table(("Answer", "What it does"), ((f"`{d.name}`", d.description) for d in defences))


def _entry(entry: d20.Entry) -> tuple[object, ...]:
    needs = [f"level {entry.level}"] * (entry.level > 1) + [f"`{n}`" for n in entry.requires]
    if entry.one_of:
        needs.append(f"the technique {code(entry.one_of, ' or ')}")
    times = "Once"
    if entry.per_levels:
        times = f"Once for every {entry.per_levels} levels"
    elif entry.repeats:
        times = "[Several times](d20.md#the-sheet)"
    elif entry.name in KNOWN_TO_ALL:
        times = "Everyone has it"
    return entry.number, f"`{entry.name}`", ", ".join(needs), times, "Yes" if entry.rolled else ""


def _d20(rules: Ruleset) -> Iterator[str]:
    yield "## Defences"
    yield table(
        ("Answer", "Cost", "Adds the bonuses", "Can deflect if it fails", "What it does"),
        (
            (f"`{d.name}`", d.cost, code(d.bonuses), "No" if d.exposes else "Yes", d.description)
            for d in rules.all(d20.Defence).values()
        ),
    )
    yield "## Deflections"
    yield table(
        ("Answer", "Cost", "What it does"),
        ((f"`{d.name}`", d.cost, d.description) for d in rules.all(d20.Deflection).values()),
    )
    yield "## Techniques"
    yield table(
        ("`attack`", "Damage", "Nearest", "Farthest", "Must be in `advanced_attacks`"),
        (
            (f"`{name}`", *way.dice, way.nearest, way.farthest, "No" if name in BASIC else "Yes")
            for name, way in TECHNIQUES.items()
        ),
    )
    yield "## The fifty entries"
    entries = sorted(rules.all(d20.Entry).values(), key=lambda entry: entry.number or 0)
    yield table(
        ("No.", "Entry", "Requires", "Can be selected", "Can have a bonus"), map(_entry, entries)
    )


OWN_RECORDS: Mapping[str, Callable[[Ruleset], Iterator[str]]] = {"3d6": _three_d6, "d20": _d20}


def tables(name: str) -> Iterator[str]:
    rules, records = registry.find(name), Records(inputs=True)
    yield TABLES.format(name=name, version=rules.version)
    yield from records.section("## Sheet", rules.sheet)
    yield from records.named_records()
    yield "## Actions"
    yield table(
        ("Action", "Needs", "May have", "Cost", "What it does"),
        map(_action, rules.by_name.values()),
    )
    if own_records := OWN_RECORDS.get(name):
        yield from own_records(rules)
    yield "## Statuses"
    yield "Each is a state of [a state machine](../state-machines.md)."
    yield table(
        ("Machine", "Rests at", "Its other states"),
        (
            (m.name, f"`{m.resting}`", code(sorted(set(m.states) - {m.resting})))
            for m in (rules.holds, *rules.machines)
        ),
    )
    yield "## House rules"
    yield "Write these in the setup's `options`. A penalty is written without its minus sign."
    yield records.fields(rules.house_rules)
