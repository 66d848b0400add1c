"""`tussle simulate`: plays a matchup many times, and reports who wins and how."""

import secrets
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from tussle import limits
from tussle.cli import matchups
from tussle.cli.files import check_writable, save
from tussle.cli.output import (
    JsonFlag,
    complain,
    number_option,
    print_json,
    print_table,
    print_timeline,
    progress_bars,
    say,
)
from tussle.errors import Invalid
from tussle.messages import words
from tussle.projections.event_views import event_documents
from tussle.simulation.bout import play_out
from tussle.simulation.chart import chart as draw
from tussle.simulation.matchup import read_matchup
from tussle.simulation.recap import Recap
from tussle.simulation.report import Report, Share, Tally, percent
from tussle.simulation.workers import cores, recaps
from tussle.statemachine.questions.narration import timeline

_ENDINGS_SHOWN = 8


def simulate(
    files: Annotated[list[str], typer.Argument(help=matchups.FILES_HELP)],
    fights: Annotated[
        int,
        typer.Option(
            "--fights",
            "-n",
            metavar="N",
            min=1,
            max=limits.SIMULATED_FIGHTS,
            help="Play this many fights.",
        ),
    ] = 2000,
    rounds: Annotated[
        int, number_option(1, limits.SIMULATED_ROUNDS, "Cut a fight off after this round.")
    ] = 100,
    house_rules: matchups.HouseRules = None,
    distance: matchups.Distance = None,
    seed: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="Repeat the dice of the run that had this seed."),
    ] = None,
    workers: Annotated[
        int | None,
        number_option(1, limits.WORKERS, "Use this many processes. Default: one for each core."),
    ] = None,
    json: JsonFlag = False,
    chart: Annotated[
        Path | None, typer.Option(metavar="FILE.svg", help="Also draw the report as a chart.")
    ] = None,
    story: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Tell fight N of the run, in place of the report."),
    ] = None,
    level: matchups.Level = "sharp",
) -> None:
    """Play a matchup many times with the autopilot, and report who wins and how."""
    matchup = read_matchup(files, house_rules or (), distance)
    if chart is not None:
        if chart.suffix.lower() != ".svg":
            raise Invalid(f"{chart}: a chart is an SVG picture, so its name must end in .svg.")
        if story is not None:
            raise Invalid("Give only one of --chart and --story.")
        check_writable(chart, files, "the matchup")
    seed = secrets.token_hex(4) if seed is None else seed
    if story is not None:
        fight = play_out(matchup.setup, seed, story, rounds, level)
        lines = timeline(event_documents(fight.events, fight.state), fight.state)
        if json:
            print_json({"seed": seed, "fight": story, "timeline": lines})
        else:
            say(f"Fight {story} of seed {seed}", "bold")
            print_timeline(lines)
        return

    run = recaps(matchup.setup, seed, fights, rounds, workers or cores(), level)
    with closing(run) as batches:
        tally, status = _count(batches, fights)
    if status:
        complain(f"Stopped after {tally.fights:,} of {fights:,} fights.", "yellow")
    if tally.fights:
        report = tally.report(matchup, seed, rounds, interrupted=bool(status), level=level)
        (print_json if json else _print)(report)
        if chart is not None:
            save(chart, [draw(report).encode()])
    raise typer.Exit(status)


def _count(batches: Iterable[list[Recap]], fights: int) -> tuple[Tally, int]:
    """The fights that were played, and the exit status."""
    tally = Tally()
    # Workers are forked under the bar, which therefore must not have a thread of its own.
    progress = progress_bars(auto_refresh=False, transient=True)
    try:
        with progress:
            task = progress.add_task("Fighting", total=fights)
            for batch in batches:
                tally.add(batch)
                progress.update(task, completed=tally.fights, refresh=True)
    except KeyboardInterrupt:
        return tally, matchups.INTERRUPTED
    except ChildProcessError as error:
        complain(f"{error} If memory ran out, use fewer --workers.")
        return tally, 1
    return tally, 0


def _print(report: Report) -> None:
    say(report.title, "bold")
    say(report.caption)
    for note in report.notes:
        say(note, "dim")
    for side in report.sides:
        if len(side.members) > 1:
            say(f"{side.name}: {', '.join(side.members)}", "dim")

    print_table(
        ("Winner", "Fights", "Share", "95% interval", "When going first"),
        [
            *((s.name, *_figures(s.wins), _out_of(s.wins_going_first)) for s in report.sides),
            ("Draw", *_figures(report.draws)),
            (f"Cut off after round {report.round_limit}", *_figures(report.unfinished)),
        ],
    )
    if lengths := report.rounds:
        say()
        say(
            f"Rounds{' of those that ended' if report.unfinished.count else ''}:"
            f" median {lengths.median}, mean {lengths.mean:.1f}, nine in ten over by {lengths.p90},"
            f" range {lengths.shortest} to {lengths.longest}."
        )
    names = {side.team: side.name for side in report.sides}
    print_table(
        ("Winner", "Last loser", "Hurt last by", "Share", "See --story"),
        [
            (names[e.winner], words(e.state), words(e.cause), percent(e.share), str(e.example))
            for e in report.endings[:_ENDINGS_SHOWN]
        ],
        text_columns=3,
    )
    if rarer := report.endings[_ENDINGS_SHOWN:]:
        say(f"and {len(rarer)} rarer, which --json lists", "dim")
    print_table(
        ("Condition", "First to suffer it lost", "Last loser went down in it"),
        [
            (words(each.name), _out_of(each.first_to_suffer_lost), percent(each.loser_ended_in_it))
            for each in report.conditions
        ],
    )


def _figures(share: Share) -> tuple[str, str, str]:
    return f"{share.count:,}", percent(share), f"{share.low:.1%} to {share.high:.1%}"


def _out_of(share: Share) -> str:
    return f"{percent(share)} of {share.of:,}" if share.of else "never did"
