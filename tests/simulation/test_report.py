import pytest

from tests.simulation.fighters import matchup, scenario
from tussle.simulation.recap import Ending, Recap
from tussle.simulation.report import Tally, percent, share


# Newcombe, "Two-sided confidence intervals for the single proportion" (1998), the score method.
@pytest.mark.parametrize(
    ("count", "of", "low", "high"),
    [
        (81, 263, 0.2553, 0.3662),
        (15, 148, 0.0624, 0.1605),
        (0, 20, 0, 0.1611),
        (1, 29, 0.0061, 0.1718),
    ],
)
def test_intervals_are_wilsons(count, of, low, high):
    assert (share(count, of).low, share(count, of).high) == (low, high)


def test_only_none_is_shown_as_none_and_only_all_as_all():
    shown = [percent(share(n, 100_000)) for n in (0, 1, 50_000, 99_999, 100_000)]
    assert shown == ["0%", "<0.1%", "50.0%", ">99.9%", "100%"]


def test_draws_and_unfinished_fights_count_among_the_fights_but_win_nothing(tmp_path):
    choked, prone = Ending("unconscious", "choke"), frozenset(["prone"])
    tally = Tally()
    tally.add(
        [
            Recap("unfinished", None, 50, "bo", None, {}, frozenset()),
            Recap("won", "ana", 2, "ana", choked, {"prone": "bo"}, prone),
            Recap("won", "ana", 3, "bo", choked, {"prone": "ana"}, frozenset()),
            Recap("won", "bo", 9, "ana", choked, {}, frozenset()),
            Recap("draw", None, 4, "ana", None, {}, frozenset()),
        ]
    )
    report = tally.report(matchup(tmp_path, scenario("3d6")), "s", 50)
    ana, bo = report.sides
    assert [ana.wins, bo.wins, report.draws, report.unfinished] == [
        share(n, 5) for n in (2, 1, 1, 1)
    ]
    assert (ana.wins_going_first, bo.wins_going_first) == (share(1, 3), share(0, 2))
    lengths = report.rounds
    assert (lengths.mean, lengths.shortest, lengths.median, lengths.p90) == (4.5, 2, 3, 9)
    assert [(e.winner, e.share.count, e.example) for e in report.endings] == [
        ("ana", 2, 2),
        ("bo", 1, 4),
    ]
    [condition] = report.conditions
    assert (condition.first_to_suffer_lost, condition.loser_ended_in_it) == (
        share(1, 2),
        share(1, 3),
    )
