"""What a game sends: setups, content and commands."""

from collections.abc import Iterator

from scripts.reference.markdown import code, table
from scripts.reference.records import Records
from tussle.events.commands import Command, Options, Setup
from tussle.statemachine import registry
from tussle.statemachine.content.shapes import Content
from tussle.statemachine.deciding.directives import DIRECTIVES, Directive

TABLES = ", ".join(f"[`{name}`](rules/{name}-tables.md)" for name in registry.SHIPPED)

SETUP = f"""\
# The setup of a fight

A setup is the body of `PUT /v1/encounters/{{id}}`, and the first argument of `Fight`. Sheets and
house rules differ by ruleset: see {TABLES}.
`content` has [its own page](content.md), and [the shared rules](rules/README.md) explain turns,
clocks, secrets and the grid."""

CONTENT = """\
# The fields of content

A setup's `content` declares your own statuses and actions, each under a name that you choose.
[Your own game](your-own-game.md) shows how to use them, and
[the shared rules](rules/README.md#scripted-rolls) list the purposes of rolls."""

COMMANDS = f"""\
# Commands

A command is a JSON object such as `{{"actor": "ana", "action": "grapple", "target": "bo"}}`. The
actions and answers of combatants differ by ruleset: see {TABLES}.

## Running a fight

These commands are the same in every ruleset, and are never among the options. The game master can
send them all, with no `actor`.

A player can send those marked for players about their own combatant, named as `actor` or `target`,
in or out of turn. Only those marked for moderators are accepted after the end, when they roll no
dice. They add to the history, and never rewrite it."""


def setup() -> Iterator[str]:
    records = Records(inputs=True)
    yield SETUP
    yield records.fields(Setup)
    yield from records.section("## Options", Options)
    yield "## Combatants"
    yield from records.named_records()


def content() -> Iterator[str]:
    records = Records(inputs=True)
    yield CONTENT
    yield records.fields(Content)
    yield "## Statuses, actions and steps"
    yield from records.named_records()


def _row(name: str, directive: Directive) -> tuple[str, ...]:
    others = "Players" if directive.personal else "Moderators" if directive.moderators else ""
    fields = code(directive.needs), code(directive.takes)
    during_prompt = "Acts at once" if directive.at_once else "Waits"
    return f"`{name}`", *fields, others, during_prompt, directive.description


def commands() -> Iterator[str]:
    yield COMMANDS
    yield table(
        ("Action", "Needs", "May have", "Also for", "During a prompt", "What it does"),
        (_row(*each) for each in DIRECTIVES.items()),
    )
    yield " ".join(
        f"In `{rules.name}`, `damage` may also have {code(rules.damage_takes, ' and ')}."
        for rules in map(registry.find, registry.SHIPPED)
    )
    yield "## Fields of actions and answers"
    yield "Each action takes a few of these. Any may have `rolls`, `expected_version` and `nonce`."
    yield Records(inputs=True).fields(Command, only_explained=True)
