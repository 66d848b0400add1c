"""Says what a verification proved and what it did not, for someone who does not program."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from tussle.audit.rule_check import RuleCheck
from tussle.protocol.disputes import Failure, Report

_FAULTS = {
    "format": "the file is damaged",
    "sequence": "events are missing, added or out of order",
    "seed": "the seed for the dice was swapped",
    "chain": "the record was changed",
    "salt": "the record was not made with the seed that it reveals",
    "dice": "a die does not show what was rolled",
    "rules": "what is recorded does not follow from the rules",
    "signature": "the record is not what the service signed",
    "key": "it was signed by another key than the one you gave",
    "receipt": "it does not agree with a receipt",
}
_WITHOUT_RULES = "This fight cannot be verified here, because its rules cannot be loaded."


class Given(NamedTuple):
    """What there was to check with."""

    receipts: int
    pinned_key: bool
    sealed_text: bool


def explained(report: Report, rule_check: RuleCheck, given: Given) -> Report:
    if rule_check.lacks_rules and report.failure is rule_check.failure:
        return replace(report, summary=_WITHOUT_RULES)
    if report.failure is not None:
        return replace(report, summary=_failed(report.failure))
    return replace(
        report,
        summary=_passed(report, rule_check.corrections),
        checked=list(_checked(report, rule_check, given)),
        unchecked=list(_unchecked(report, rule_check, given)),
    )


def verdict_alone(report: Report) -> Report:
    """For someone from whom the fight keeps secrets. Even a count of dice tells of a sheet."""
    summary = report.summary
    if (failure := report.failure) is None:
        summary = "The service finds the record intact, and true to the rules and the seed."
    elif failure.check != "receipt":
        failure = replace(failure, detail="A moderator can see the details.")
    return Report(
        ok=report.ok,
        summary=summary,
        failure=failure,
        encounter=report.encounter,
        events=report.events,
        ended=report.ended,
        key=report.key,
        checked=[],
        unchecked=[],
        dice_proved=0,
        dice_inherited=0,
        dice_unproved=0,
        scripted_rolls=[],
        scripted_roll_count=0,
        edits=[],
        edit_count=0,
    )


def _failed(failure: Failure) -> str:
    where = "" if failure.seq is None else f" at event {failure.seq}"
    return f"This fight fails verification{where}: {_FAULTS[failure.check]}."


def _passed(report: Report, corrections: int) -> str:
    caveats = []
    if report.dice_inherited:
        caveats.append(f"it copied {_dice(report.dice_inherited)} from another fight")
    if report.scripted_roll_count:
        caveats.append(f"the game master set {_counted(report.scripted_roll_count, 'roll')}")
    if edits := report.edit_count - corrections:
        caveats.append(f"the game master stepped in {'once' if edits == 1 else f'{edits:,} times'}")
    if corrections:
        caveats.append(f"a moderator made {_counted(corrections, 'correction')}")
    listed = " and ".join(filter(None, (", ".join(caveats[:-1]), *caveats[-1:])))
    but = f". Note that {listed}" if caveats else ""
    if not report.ended:
        return (
            "So far the record is intact and follows the rules, but the dice can be proved only "
            f"when the fight ends{but}."
        )
    if not report.dice_proved:
        return f"The record is intact and follows the rules, and has no dice of its own{but}."
    dice = f"{_dice(report.dice_proved)} came from a seed that was fixed before the fight"
    return f"The record is intact, it follows the rules, and {dice}{but}."


def _checked(report: Report, rule_check: RuleCheck, given: Given) -> Iterator[str]:
    state = rule_check.state
    yield f"All {report.events:,} events are in order, and each holds the hash of the one before."
    if report.key is not None:
        yield f"The last event is signed by the {'pinned ' * given.pinned_key}key {report.key.key}."
    if given.receipts:
        yield f"The history agrees with {_counted(given.receipts, 'receipt')}."
    if report.ended:
        yield "The revealed seed is the one that the first event committed to."
        yield f"The seed gives every salt and {_dice(report.dice_proved)}."
    yield (
        f"Deciding {_counted(rule_check.commands, 'command')} again under version "
        f"{state.ruleset_version} of the {state.ruleset} rules gives the same events."
    )


def _unchecked(report: Report, rule_check: RuleCheck, given: Given) -> Iterator[str]:
    if not report.ended:
        yield (
            "The seed is secret until the fight ends, so the salts and "
            f"{_dice(report.dice_unproved)} were taken as recorded."
        )
    if origin := rule_check.state.forked_from:
        yield (
            f"Events 1 to {origin.version}, with {_dice(report.dice_inherited)}, are inherited "
            f'from "{origin.encounter}". Only its own bundle can prove them.'
        )
    if report.key is None:
        yield "No signature was checked. An exported bundle has one."
    elif not given.pinned_key:
        yield "Whose key signed it: compare it with the one that the service publishes, or pin it."
    if not given.receipts:
        yield "Whether the service itself rewrote the fight: a player's receipt would show that."
    if not given.sealed_text:
        yield "The sealed text, such as labels and moderators' words, which was left out."
    if rule_check.autopiloted:
        yield "The autopilot's choices were legal. Why it made them is not recorded."


def _counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def _dice(number: int) -> str:
    return "1 die" if number == 1 else f"{number:,} dice"
