"""One fight in which the autopilot plays everyone."""

from hashlib import sha256
from random import Random

from msgspec.structs import replace

from tussle import limits
from tussle.events.commands import AutopilotLevel, Command, Setup
from tussle.projections.state import Encounter
from tussle.statemachine import autopilot
from tussle.statemachine.basics.seed import Seed
from tussle.statemachine.continuation import Continuation
from tussle.statemachine.questions.options import legal_commands


def play_out(
    setup: Setup, seed: str, number: int, rounds: int, level: AutopilotLevel = "plain"
) -> Continuation:
    """Fight `number` of a run, which depends on no other. It stays active if it was cut off."""
    secret = sha256(f"{number}:{seed}".encode(errors="replace")).digest()
    random = Random(secret)
    # The rules give a tie in initiative to whoever is listed first. Here it goes by lot.
    listed = random.sample(setup.combatants, len(setup.combatants))
    fight = Continuation.create("bout", replace(setup, combatants=tuple(listed)), Seed(secret), 0)
    while fight.state.status == "active" and fight.state.round <= rounds:
        if not _play_round(fight, random, level):
            break
    return fight


def awaited(state: Encounter) -> str | None:
    """Who must act or answer now, if anybody can."""
    return state.turn if state.pending is None else state.pending.actor


def autopilot_command(state: Encounter, random: Random, level: AutopilotLevel = "plain") -> Command:
    if (actor := awaited(state)) is None:
        return Command("end_round")
    return autopilot.choose(state, legal_commands(state, actor), random, level)


def _play_round(fight: Continuation, random: Random, level: AutopilotLevel) -> bool:
    """False if it would not end, as when a ruleset gives appeal to something that is free."""
    started = fight.state.round
    for _ in range(limits.UNATTENDED_COMMANDS * len(fight.state.combatants)):
        fight.play(autopilot_command(fight.state, random, level), 0, "autopilot")
        if fight.state.status != "active" or fight.state.round != started:
            return True
    return False
