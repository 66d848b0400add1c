"""`tussle play`: a fight in the terminal, against the autopilot."""

import io
import secrets
import sys
from hashlib import sha256
from pathlib import Path
from random import Random
from typing import Annotated

import typer
from msgspec.structs import replace

from tussle import limits
from tussle.audit.bundle import write_bundle
from tussle.audit.receipts import Keyring
from tussle.cli import matchups
from tussle.cli.files import check_writable, save
from tussle.cli.output import say
from tussle.cli.player import Player
from tussle.errors import Invalid
from tussle.events.commands import AutopilotLevel, CombatantSetup, Command
from tussle.events.wall_clock import now_ms
from tussle.simulation.bout import autopilot_command, awaited
from tussle.simulation.matchup import Matchup, read_matchup
from tussle.statemachine.basics.seed import Seed
from tussle.statemachine.continuation import Continuation


def play(
    files: Annotated[
        list[str] | None, typer.Argument(help=f"{matchups.FILES_HELP} Default: the demo.")
    ] = None,
    side: Annotated[
        str | None,
        typer.Option(
            "--as", metavar="NAME", help="Play this combatant or team. Default: the first side."
        ),
    ] = None,
    house_rules: matchups.HouseRules = None,
    distance: matchups.Distance = None,
    seed: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="Repeat the dice of the fight that had this seed."),
    ] = None,
    bundle: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the fight for `tussle verify`.")
    ] = None,
    level: matchups.Level = "plain",
) -> None:
    """Play a fight in the terminal against the autopilot."""
    matchup = read_matchup(files or (), house_rules or (), distance)
    mine = _played(matchup, side)
    if bundle is not None:
        check_writable(bundle, files or (), "the matchup")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    seed = secrets.token_hex(8) if seed is None else seed
    secret = sha256(seed.encode(errors="replace")).digest()
    everyone = tuple(replace(who, autopilot=who not in mine) for who in matchup.setup.combatants)
    setup = replace(matchup.setup, combatants=everyone)
    fight = Continuation.create("play", setup, Seed(secret), now_ms())
    random, team = Random(secret), mine[0].team or ""
    player = Player(team, random)

    say(f"{matchup.title}, under the {matchup.setup.ruleset} rules", "bold underline")
    for note in matchup.notes:
        say(note, "dim")
    say(f"You play {', '.join(who.name or who.id for who in mine)}. Type `help` for help.")
    status = 0
    try:
        verdict = _fight(fight, player, {who.id for who in mine}, random, level)
    except KeyboardInterrupt:
        say()
        verdict, status = "Interrupted.", matchups.INTERRUPTED
    if fight.state.status != "ended":
        fight.play(Command("end"), now_ms())  # This reveals the seed, which proves the dice.
    elif (winner := fight.state.winner) is None:
        standing = any(who.fighting for who in fight.state.combatants.values())
        verdict = f"A draw: {'the last round is over' if standing else 'nobody is left standing'}."
    else:
        verdict = "You win." if winner == team else f"You lose to {matchup.sides[winner]}."
    player.show_status(fight.state)
    say(f"{verdict} For the same dice again, add --seed {seed}", "bold")
    if bundle is not None:
        save(bundle, write_bundle(fight.state.id, fight.payloads, Keyring.generate()))
        say(f"Saved {bundle}, which `tussle verify` checks and `tussle replay` tells.")
    raise typer.Exit(status)


def _played(matchup: Matchup, side: str | None) -> list[CombatantSetup]:
    """A whole team, or one combatant, whose allies the autopilot then plays."""
    everyone = matchup.setup.combatants
    if side is None:
        return [who for who in everyone if who.team == everyone[0].team]
    for spelt in (str, str.casefold):
        for field in ("team", "id", "name"):
            if found := [who for who in everyone if spelt(getattr(who, field)) == spelt(side)]:
                return [who for who in found if who.team == found[0].team]
    known = dict.fromkeys(name or "" for who in everyone for name in (who.team, who.id))
    raise Invalid(f'--as "{side[:60]}" is nobody here. Choose from: {", ".join([*known][:20])}.')


def _fight(
    fight: Continuation, player: Player, mine: set[str], random: Random, level: AutopilotLevel
) -> str:
    """Plays to the end, or else says why it stopped."""
    told = unasked = 0
    while True:
        state = fight.state
        player.tell(fight.events[told:], state)
        told = len(fight.events)
        if state.status != "active":
            return ""
        if (actor := awaited(state)) in mine:
            if not player.take_turn(state, state.who(actor), lambda c: fight.play(c, now_ms())):
                return "You leave the fight unfinished."
            unasked = 0
        elif (unasked := unasked + 1) > limits.UNATTENDED_COMMANDS:
            return "The autopilot could not finish the fight."
        else:
            command = autopilot_command(state, random, level)
            fight.play(command, now_ms(), "autopilot" if actor else "gm")
