"""`tussle replay`."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Annotated

import typer

from tussle import limits
from tussle.audit.bundle import BundleReader
from tussle.audit.fork import redecide
from tussle.audit.luck import dice_statistics
from tussle.audit.verify import verify_bundle
from tussle.cli.files import opened, save
from tussle.cli.output import JsonFlag, complain, print_json, print_table, print_timeline, say
from tussle.errors import Invalid, TooLarge
from tussle.events.codec import Event, decode
from tussle.projections.documents import StateDocument
from tussle.projections.event_views import event_document, event_documents
from tussle.projections.fold import fold
from tussle.projections.state import Encounter
from tussle.projections.views import state_document
from tussle.protocol.disputes import Difference, Report
from tussle.protocol.luck import Luck
from tussle.scenarios.files import read_content_file
from tussle.scenarios.house_rules import read_house_rules
from tussle.statemachine import registry
from tussle.statemachine.questions.narration import timeline

_PAGE = 1000


def replay(
    bundle: Annotated[
        str, typer.Argument(help="An exported fight, its URL, or - for standard input.")
    ],
    everything: Annotated[bool, typer.Option("--all", help="Show the bookkeeping too.")] = False,
    at: Annotated[
        int | None,
        typer.Option(metavar="SEQ", min=1, help="Stop at this event, and show the state."),
    ] = None,
    dice: Annotated[bool, typer.Option("--dice", help="Show how the dice fell.")] = False,
    rules: Annotated[
        list[str] | None,
        typer.Option(
            metavar="KEY=VALUE", help="Decide it again under this house rule. Can be repeated."
        ),
    ] = None,
    content: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Decide it again with this content in place of its own."),
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the fight as one web page.")
    ] = None,
    token: Annotated[
        str | None,
        typer.Option(metavar="TEXT", envvar="TUSSLE_TOKEN", help="The key or token for a URL."),
    ] = None,
    json: JsonFlag = False,
) -> None:
    """Tell an exported fight in plain words, as far as it verifies."""
    again = bool(rules or content)
    if dice + again + bool(html) > 1 or (at and (again or html)):
        raise Invalid(
            "Use one of --dice, --html and --rules or --content at a time,"
            " and --at only with --dice."
        )
    with _copy_of(bundle, token) as file:
        report = verify_bundle(file)
        file.seek(0)
        if report.failure is not None:
            complain(f"{report.summary} {report.failure.detail}")
            if again:
                raise typer.Exit(1)
        events = _events(file, report, at)
        if html:
            _write_page(file.read(limits.STANDALONE_BUNDLE_BYTES + 1), html, json)
        elif again:
            difference = _redecided(list(events), rules or [], content)
            (print_json if json else _print_difference)(difference)
        elif dice:
            luck = dice_statistics(event_document(report.encounter or "", e) for e in events)
            (print_json if json else _print_luck)(luck)
        elif json:
            _print_document(list(events), report, everything)
        else:
            _tell(events, report, everything, with_state=at is not None)
    raise typer.Exit(0 if report.ok else 1)


def _redecided(events: list[Event], settings: list[str], file: Path | None) -> Difference:
    state = fold(events[:1])
    stock = registry.find(state.ruleset, state.ruleset_version)
    content = None if file is None else read_content_file(file, stock)
    return redecide(events, read_house_rules(stock, settings), content=content)


@contextmanager
def _copy_of(source: str, token: str | None) -> Iterator[IO[bytes]]:
    """The bundle is read twice, and what is told must be what was verified."""
    with TemporaryFile() as copy:
        is_url = source.lower().startswith(("http://", "https://"))
        for piece in _download(source, token) if is_url else _read(source):
            copy.write(piece)
            if copy.tell() > limits.BUNDLE_BYTES:
                raise TooLarge(f"A bundle may have at most {limits.BUNDLE_BYTES:,} bytes.")
        copy.seek(0)
        yield copy


def _read(name: str) -> Iterator[bytes]:
    with opened(name) as file:
        while piece := file.read(2**20):
            yield piece


def _download(address: str, token: str | None) -> Iterator[bytes]:
    # Loading the HTTP libraries takes longer than telling a file.
    from tussle.client import downloads, modes

    return modes.iterate(downloads.bundle_at(address, token))


def _events(file: IO[bytes], report: Report, at: int | None) -> Iterator[Event]:
    failure = report.failure
    sound = report.events if failure is None or failure.seq is None else failure.seq - 1
    if report.ok and (at or 0) > sound:
        raise Invalid(f"There is no event {at}. Give --at a number from 1 to {sound}.")
    return map(decode, islice(BundleReader(file).payloads(), min(at or sound, sound)))


def _tell(events: Iterator[Event], report: Report, everything: bool, *, with_state: bool) -> None:
    state = Encounter()
    while page := list(islice(events, _PAGE)):
        state = fold(page, state)
        print_timeline(timeline(event_documents(page, state), state), everything=everything)
    if with_state and state.version:
        _print_state(state_document(state))
    say()
    say(report.summary, "green" if report.ok else "red")


def _print_document(events: list[Event], report: Report, everything: bool) -> None:
    state = fold(events)
    lines = timeline(event_documents(events, state), state)
    print_json(
        {
            "lines": [line for line in lines if everything or line["role"] != "bookkeeping"],
            "state": state_document(state) if events else None,
            "verification": report,
        }
    )


def _print_state(state: StateDocument) -> None:
    say()
    say(f"After event {state['version']}, in round {state['round']}:", "bold")
    for who in state["combatants"].values():
        pools = [f"{pool} {dict(who)[pool]} of {full}" for pool, full in who["full"].items()]
        held = [f"holding {item}" for item in who["holding"]]
        where = f"at {who['position']}" if who["present"] else "gone"
        say(f"  {who['name']}: {', '.join([*pools, where, *who['conditions'], *held])}")
    if prompt := state["pending"]:
        say(f"  Waiting for {state['combatants'][prompt['actor']]['name']} to answer.")


def _print_luck(luck: Luck) -> None:
    rows = [
        (
            who["name"],
            kind["dice"],
            str(kind["rolls"]),
            f"{kind['mean']:.1f}",
            f"{kind['expected_mean']:.1f}",
        )
        for who in luck["combatants"]
        for kind in who["dice"]
    ]
    print_table(("Combatant", "Dice", "Rolls", "Average", "Expected"), rows, text_columns=2)
    say()
    say(luck["summary"], "bold")
    if luck["scripted"]:
        say(f"Scripted rolls left out: {luck['scripted']:,}.")


def _print_difference(difference: Difference) -> None:
    say(difference["summary"], "bold")
    for title, outcome in (
        ("As it was", difference["recorded"]),
        ("Instead", difference["redecided"]),
    ):
        if difference["seq"] is not None and (outcome["lines"] or not difference["refused"]):
            say()
            say(f"{title}:" if outcome["lines"] else f"{title}: nothing more happens.")
            print_timeline(outcome["lines"], everything=True)


def _write_page(bundle: bytes, path: Path, json: bool) -> None:
    from tussle.viewer.export import standalone_page

    save(path, [standalone_page(bundle).encode()])
    if json:
        print_json({"file": str(path)})
    else:
        say(f"Wrote {path}.")
