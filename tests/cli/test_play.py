import re
import signal
import subprocess
import sys
import time

import pytest
from typer.testing import CliRunner

from tests.simulation.fighters import EXAMPLES, SHEETS, WALL, scenario, write
from tussle import limits
from tussle.cli import app
from tussle.cli.menu import SHORT, entries
from tussle.errors import Invalid
from tussle.fight import Fight


def play(typed, *arguments):
    command = ["play", "--seed", "a", *map(str, arguments)]
    result = CliRunner().invoke(app, command, input=typed, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


def verified(bundle):
    return (
        CliRunner().invoke(app, ["verify", str(bundle), "--any-key"]).stdout.startswith("VERIFIED")
    )


def commands(output, name):
    return re.findall(rf"^ +\d+   {name}: (.*)\.$", output, re.MULTILINE)


@pytest.mark.parametrize("ruleset", SHEETS)
def test_a_fight_is_played_to_its_end_repeatably_and_its_bundle_verifies(tmp_path, ruleset):
    arguments = (EXAMPLES / f"{ruleset}.yaml", "--bundle", tmp_path / "b.json")
    output = play("auto\n" * 500, *arguments)
    assert re.search(r"^You (win|lose to \w+)\.", output, re.MULTILINE)
    assert verified(tmp_path / "b.json")
    assert play("auto\n" * 500, *arguments) == output


@pytest.mark.parametrize("typed", ["", "quit\n", "grapple naga neck using telekinesis\n"])
def test_leaving_early_still_saves_a_bundle_that_verifies(tmp_path, typed):
    assert "You leave the fight unfinished." in play(typed, "--bundle", tmp_path / "b.json")
    assert verified(tmp_path / "b.json")


def test_a_fight_can_be_left_while_a_defence_is_asked_for(tmp_path):
    output = play("", "--as", "naga", "--bundle", tmp_path / "b.json")
    assert "Choose Naga's defence." in output
    assert verified(tmp_path / "b.json")


def test_a_number_takes_the_option_that_it_stands_beside_with_the_odds_of_its_roll():
    # A grapple at the neck is DX 12 - 3, and 81 of the 216 rolls are 9 or less.
    [number] = re.findall(r"(\d+)  grapple Naga \(neck\) +38%", play("grapple neck\n"))
    assert commands(play(f"grapple neck\n{number}\n"), "Sookie") == ["grapple Naga (neck)"]


@pytest.mark.parametrize("typed", ["move -3 4", "MOVE to [-3, 4]", "\ufeff move -3,4 \r"])
def test_any_square_in_range_can_be_typed(typed):
    assert commands(play(f"{typed}\n"), "Sookie") == ["move to [-3, 4]"]


def test_a_move_can_have_a_pace():
    output = play("move 0 9 run\n", EXAMPLES / "d20.yaml", "--distance", 200)
    assert commands(output, "Juno") == ["move to [0, 9] (run)"]


def test_nonsense_plays_nothing():
    lines = ["0", "99", "-1", "9" * 5000, "²", "x", "kick", "...", "\x1b[A", "move 50 50", "move 1"]
    lines += ["move 1 1 skip", "move 99999999 0", "fly 1 1", "", "help", "map"]
    output = play("\n".join(lines).encode() + b"\n\xff\xfe\n")
    assert (commands(output, "Sookie"), "\x1b" in output) == ([], False)
    assert "Choose a number from 1 to 5." in output
    assert "Sookie can move 6 squares" in output


def test_the_other_teams_sheet_stays_secret():
    own, other = (play("auto\n" * 99, "--as", who) for who in ("sookie", "NAGA"))
    assert "rolls attack (grapple): telekinesis 22" in own
    assert "Sookie rolls attack" in other
    assert "telekinesis 2" not in other


def test_a_team_is_played_whole_and_a_combatant_alone():
    for side, asked in (("smugglers", {"Pike", "Oxley"}), ("Oxley", {"Oxley"})):
        output = play("auto\n" * 4, EXAMPLES / "opposed.yaml", "--as", side)
        assert set(re.findall(r"Round \d+: (\w+)'s turn", output)) == asked
    with pytest.raises(Invalid, match="Choose from: sookie, naga"):
        play("", "--as", "bill")


def test_names_stay_text(tmp_path):
    name = "[red]\x1b[2J"
    hostile = scenario("opposed", {"id": "a", "name": name}, {"id": "b", "name": name + "!"})
    output = play("map\nmove 99 99\n" + "auto\n" * 99, write(tmp_path, "f.json", hostile))
    assert "\x1b" not in output
    assert "strike [red]\\x1b[2J!" in output


def test_a_bundle_does_not_replace_the_matchups_own_file(tmp_path):
    file = write(tmp_path, "f.json", scenario("opposed"))
    with pytest.raises(Invalid, match="the matchup is read from this file"):
        play("", file, "--bundle", file)


def test_a_stalemate_after_the_player_is_out_stops(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "UNATTENDED_COMMANDS", 30)
    walls = [{"id": id, "sheet": WALL} for id in ("bo", "cy")]
    file = write(tmp_path, "f.json", scenario("opposed", {"id": "ana"}, *walls))
    assert "The autopilot could not finish" in play("pass\n" * 99, file)


def test_every_option_of_a_long_list_is_reached_through_short_ones():
    crowd = [{"id": f"orc{n}", "team": "orcs"} for n in range(6)]
    options = Fight(scenario("3d6", {"id": "ana"}, *crowd, turns="free")).options("ana")

    def reached(listed):
        menu = entries(listed, str)
        assert len({entry.label for entry in menu}) == len(menu) <= SHORT
        return [o for e in menu for o in (reached(e.options) if e.options[1:] else e.options)]

    assert len(options) > 4 * SHORT
    assert sorted(o["label"] for o in reached(options)) == sorted(o["label"] for o in options)


def test_ctrl_c_at_the_prompt_ends_the_fight_and_saves_it(tmp_path):
    command = [sys.executable, "-m", "tussle", "play", "--bundle", tmp_path / "b.json"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, **pipes) as process:
        shown = b""
        while not shown.endswith(b"> "):
            shown += (more := process.stdout.read1())
            assert more
        time.sleep(0.3)  # Python notices a signal late if it comes just as a read begins.
        process.send_signal(signal.SIGINT)
        assert (process.wait(20), process.stderr.read()) == (130, b"")
    assert verified(tmp_path / "b.json")


def test_the_map_shows_zones_and_the_edge_and_the_last_round_ends_in_a_draw(tmp_path):
    options = {"bounds": [[0, 0], [3, 0]], "terrain": {"tar_pit": [[3, 0]]}, "max_rounds": 1}
    fight = scenario(
        "opposed", {"id": "ana", "sheet": WALL}, {"id": "bo", "sheet": WALL}, **options
    )
    file = write(tmp_path, "f.json", fight | {"content": {"zones": {"tar_pit": {"costs": 2}}}})
    output = play("map\npass\n", file)
    assert re.search(r"^    0 +@ A \. ~$", output, re.MULTILINE)
    assert "~ tar pit" in output and "facing right" in output
    assert "A draw: the last round is over." in output
