"""`tussle verify`."""

import re
from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import asdict

from tussle.audit.receipts import Receipt, receipt_in
from tussle.audit.verify import verify_bundle
from tussle.cli.files import opened
from tussle.cli.output import JsonFlag, print_json, say
from tussle.errors import Invalid
from tussle.events.validation import parse
from tussle.protocol.disputes import Listed, Report
from tussle.protocol.service import PublicKey
from tussle.scenarios.parsing import read_documents

_STATUS = {"VERIFIED": 0, "FAILED": 1, "CONSISTENT": 3}


def verify(
    bundle: Annotated[str, typer.Argument(help="An exported fight, or - for standard input.")],
    receipt: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="A receipt, or a reply that has one. Can be repeated."),
    ] = None,
    key: Annotated[
        str | None,
        typer.Option(
            "--key",
            metavar="KEY",
            help="The public key that must have signed, or the saved reply of /v1/keys.",
        ),
    ] = None,
    any_key: Annotated[
        bool, typer.Option("--any-key", help="Exit with 0 for a sound bundle, whoever signed it.")
    ] = False,
    json: JsonFlag = False,
) -> None:
    """Check an exported fight's history, rules and dice, with no server.

    Without --key or --receipt, a sound bundle is only CONSISTENT, with status 3.
    """
    receipts = [found for path in receipt or () for found in _receipts(path)]
    with opened(bundle) as file:
        report = verify_bundle(file, receipts, None if key is None else _pinned(key))
    trusted = any_key or key is not None or any(_vouches(each, report) for each in receipts)
    verdict = "FAILED" if not report.ok else "VERIFIED" if trusted else "CONSISTENT"
    if json:
        print_json({"verdict": verdict, **asdict(report)})
    else:
        _print(verdict, report)
    raise typer.Exit(_STATUS[verdict])


def _vouches(receipt: Receipt, report: Report) -> bool:
    """A stranger can list the service's key as retired, and go on from a genuine receipt."""
    by_the_signer = report.key is not None and receipt.key == report.key.id
    return by_the_signer or receipt.version == report.events


def _receipts(path: Path) -> list[Receipt]:
    """A file may hold several, as a list or as one on each line."""
    documents = [node.plain() for node in read_documents(path)]
    saved = [one for d in documents for one in (d if isinstance(d, list) else [d])]
    if not saved:
        raise Invalid(f"{path}: there is no receipt in it.")
    try:
        return [receipt_in(document) for document in saved]
    except Invalid as error:
        raise Invalid(f"{path}: this is not a receipt. {error.detail}") from None


def _pinned(key: str) -> str:
    if re.fullmatch(r"[\s\"'0-9a-fA-F]*", key):
        return key
    match [node.plain() for node in read_documents(Path(key))]:
        case [str(text)]:
            return text
        case [{"keys": keys}] if current := [k for k in parse(list[PublicKey], keys) if k.current]:
            return current[0].key
    raise Invalid(f"{key}: this is neither a public key nor the reply to GET /v1/keys.")


def _print(verdict: str, report: Report) -> None:
    if (failure := report.failure) is not None:
        say(f"FAILED. {report.summary}", "bold red")
        say(f"Check: {failure.check}. {failure.detail}")
        return
    trusted = verdict == "VERIFIED"
    say(
        f"{verdict}: {report.encounter}. {report.summary}",
        "bold green" if trusted else "bold yellow",
    )
    if not trusted:
        say("Anyone could have signed it. Give the service's --key, or a --receipt by its signer.")
    _section("Checked", [f"- {line}" for line in report.checked])
    _section("Not checked", [f"- {line}" for line in report.unchecked])
    _section("Scripted rolls", _listed(report.scripted_rolls, report.scripted_roll_count))
    _section("The game master's edits", _listed(report.edits, report.edit_count))


def _listed(first: list[Listed], count: int) -> list[str]:
    lines = [f"{listed.seq:>5} {listed.text}" for listed in first]
    return lines + [f"and {count - len(first):,} more"] * (count > len(first))


def _section(title: str, lines: list[str]) -> None:
    if lines:
        say()
        say(title, "bold")
        for line in lines:
            say(line)
