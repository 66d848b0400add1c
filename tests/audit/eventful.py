"""Random fights with timers, delegation, joins, nonces and rulings."""

from contextlib import suppress

from msgspec import convert
from msgspec.structs import replace

from tests.audit.forgeries import START
from tests.random_fights import new_fight, next_command, random_setup, steps
from tussle.errors import Refused
from tussle.events.commands import CombatantSetup, Command
from tussle.statemachine import registry


def eventful(ruleset, seed):
    """Yields the record as it grows."""
    ending = ("told", "last_team")[seed % 2]
    fight, random = new_fight(ruleset, seed, 3, prompt_seconds=5, turn_seconds=9, end_when=ending)
    record = fight.record
    newcomer = random_setup(ruleset, random, 2)["combatants"][0] | {"id": "late"}
    for command in [
        Command("standing_orders", "c0", orders=(*registry.find(ruleset).answers, "decline")),
        Command("autopilot", "c1"),
        Command("pause"),
        Command("resume"),
        Command("join", combatant=convert(newcomer, CombatantSetup)),
        Command("note", author="Moderator", reason="Watching."),
        Command("leave", "c2"),
        Command("end"),
    ]:
        with suppress(Refused):
            record.play(command, record.state.at + 1, "t_player")
        for _ in range(3 * (record.state.status == "active")):
            record.play_delegated(record.state.at, random, 3)
            for _ in steps(fight, random, 2, meddling=0.1):
                pass
            record.play_default(record.state.at + 6000 * random.randrange(3))
            if record.state.status == "active":
                chosen = replace(next_command(record.state, random), nonce=f"né{random.random()}")
                record.play(chosen, record.state.at)
        yield record
    record.play(Command("note", author="Moderator", reason="Fair.", about=2), record.state.at + 1)
    loser = "t1" if record.state.winner == "t0" else "t0"
    record.play(Command("correct", author="Moderator", reason="Cheat.", winner=loser), START * 2)
    yield record
