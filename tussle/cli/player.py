"""The person at the terminal: shows them the fight as their team sees it, and takes commands."""

import re
import sys
from collections.abc import Callable
from contextlib import suppress
from itertools import cycle
from random import Random

from tussle import limits
from tussle.cli.menu import Entry, entries
from tussle.cli.output import aligned, print_timeline, say, say_parts
from tussle.errors import Invalid, Refused
from tussle.events.codec import Event
from tussle.events.commands import Command
from tussle.events.validation import parse
from tussle.messages import words
from tussle.projections.documents import OptionDocument
from tussle.projections.event_views import event_documents
from tussle.projections.phrases import square
from tussle.projections.state import Combatant, Encounter
from tussle.projections.views import state_document
from tussle.simulation.bout import autopilot_command
from tussle.statemachine.kernel import grid
from tussle.statemachine.questions.narration import timeline
from tussle.statemachine.questions.options import option_documents

HELP = """\
A number   takes that option, or opens that group
A word     narrows the list, as `strike` or `grapple neck` does
move X Y   goes to any square in range; add a pace if the rules have them
back       shows the whole list again, with the status
map        draws the ground around you
auto       lets the autopilot make this one choice
quit       ends the fight"""

_MOVE = re.compile(r"(\D+?)(?: to)? ?[\[(]? ?(-?[0-9]{1,9})[ ,]+(-?[0-9]{1,9}) ?[\])]?(.*)")
_MAP_REACH = (15, 7)
_ZONE_SIGNS = "~^*%+=:"
_ARROWS = (
    ("up-left", "up", "up-right"),
    ("left", "", "right"),
    ("down-left", "down", "down-right"),
)


class Player:
    def __init__(self, team: str, random: Random) -> None:
        self._viewpoint = frozenset([team])
        self._random = random
        if sys.stdin.isatty():
            with suppress(ImportError):
                import readline  # noqa: F401  Loading it gives `input` editing and history.

    def tell(self, events: list[Event], state: Encounter) -> None:
        documents = event_documents(events, state, self._viewpoint)
        for document in documents:
            if document["type"] == "command":
                document["data"]["sender"] = (
                    ""  # No need to hear each time that it is the autopilot.
                )
        print_timeline(timeline(documents, state))

    def show_status(self, state: Encounter, me: Combatant | None = None) -> None:
        seen = state_document(state, self._viewpoint)["combatants"]
        names = aligned((who["name"] for who in seen.values()), 24)
        say()
        for name, (id, shown) in zip(names, seen.items(), strict=True):
            who = state.who(id)
            parts = [f"{words(pool)} {n}/{who.full[pool]}" for pool, n in who.pools.items()]
            parts.append(f"at {square(who.position)}")
            if me is not None and who is not me:
                parts[-1] += f", {grid.apart(me, who)} away"
            if who.facing:
                parts[-1] += f", facing {_ARROWS[who.facing[1] + 1][who.facing[0] + 1]}"
            if shown["holding"]:
                parts.append(f"holds {', '.join(shown['holding'])}")
            conditions = ", ".join(map(words, shown["conditions"]))
            say_parts(
                (name, "bold green" if who.team in self._viewpoint else "bold red"),
                ("  ".join(["", *parts]), ""),
                (conditions and f"  {conditions}", "yellow"),
            )

    def take_turn(self, state: Encounter, me: Combatant, send: Callable[[Command], None]) -> bool:
        """Asks until `send` accepts a command. False if the player quits instead."""
        options = option_documents(state, me.id, odds=True, viewpoint=self._viewpoint)
        menu = self._start(state, me, options)
        while (typed := _read()) not in (None, "quit", "q", "exit"):
            if typed in ("auto", "a"):
                send(autopilot_command(state, self._random))
                return True
            if typed in ("", "back", "b", "status"):
                menu = self._start(state, me, options)
            elif typed in ("help", "h", "?"):
                for line in HELP.split("\n"):
                    say(line)
            elif typed == "map":
                _draw_map(state, me)
            else:
                try:
                    meant = _meant(typed or "", menu, options)
                    if isinstance(meant, Command):
                        send(meant)
                        return True
                    menu = _offer(state, meant)
                except Refused as refusal:
                    say(refusal.detail, "red")
        return False

    def _start(self, state: Encounter, me: Combatant, options: list[OptionDocument]) -> list[Entry]:
        self.show_status(state, me)
        if state.pending is None:
            left = f"{me.actions_left} action{'s' * (me.actions_left != 1)} left"
            say(f"Round {state.round}: {me.name}'s turn, with {left}.", "bold")
        else:
            kind = words(state.pending.kind).replace("defense", "defence")
            say(f"Choose {me.name}'s {kind}.", "bold")
        return _offer(state, options)


def _read() -> str | None:
    """None once the input has ended."""
    if piped := not sys.stdin.isatty():
        say_parts(("> ", ""), end="")
    try:
        typed = input("" if piped else "> ")
    except EOFError:
        say()
        return None
    if piped:
        say(typed[: limits.NAME_LENGTH])
    return " ".join(typed[: limits.TEXT_LENGTH].lstrip("\ufeff").casefold().split())


def _offer(state: Encounter, options: list[OptionDocument]) -> list[Entry]:
    menu = entries(options, lambda id: state.who(id).name)
    labels = aligned((entry.label for entry in menu), 56)
    for number, (entry, label) in enumerate(zip(menu, labels, strict=True), 1):
        text, remark = (label, f"  {entry.remark}") if entry.remark else (entry.label, "")
        say_parts((f"{number:>3}  ", "bold"), (text, ""), (remark, "cyan"))
    if all(option["command"]["action"] == "move" for option in options):
        say("Or type any square in range, as in: move 3 -2", "dim")
    return menu


def _meant(
    typed: str, menu: list[Entry], options: list[OptionDocument]
) -> Command | list[OptionDocument]:
    """A command, or the options that are still to be chosen from."""
    if number := re.fullmatch(r"([0-9]{1,9})[.)]?", typed):
        if not 1 <= int(number[1]) <= len(menu):
            raise Invalid(f"Choose a number from 1 to {len(menu)}.")
        found = menu[int(number[1]) - 1].options
    elif command := _move(typed, options):
        return command
    else:
        wanted = _words_in(typed)
        fitting = [o for o in options if wanted and wanted <= _words_in(o["label"])]
        found = [o for o in fitting if wanted == _words_in(o["label"])] or fitting
        if not found:
            raise Invalid(f'No option is "{typed[:40]}". Type a number from the list, or `help`.')
        if not _words_in(found[0]["command"]["action"]) <= wanted:
            return found  # Without the action's own name, a stray word could play a turn.
    return parse(Command, found[0]["command"]) if len(found) == 1 else found


def _words_in(text: str) -> set[str]:
    return set(re.findall(r"-?[^\W_]+", text.casefold()))


def _move(typed: str, options: list[OptionDocument]) -> Command | None:
    """The options only sample the squares, so any other can be typed."""
    if not (found := _MOVE.fullmatch(typed)):
        return None
    action, pace = ("_".join(re.findall(r"\w+", found[n])) for n in (1, 4))
    open_ended = [o["command"]["action"] for o in options if "to" in o.get("range", ())]
    if action != "move" and action not in open_ended:
        return None
    actor = options[0]["command"]["actor"]
    fields = {"actor": actor, "action": action, "to": [int(found[2]), int(found[3])]}
    return parse(Command, fields | {"pace": pace or None})


def _draw_map(state: Encounter, me: Combatant) -> None:
    (x, y), (wide, high) = me.position, _MAP_REACH
    others = sorted(state.others(me), key=lambda other: grid.apart(me, other))[:26]
    letters = {chr(ord("A") + n): other for n, other in enumerate(others)}
    names = dict.fromkeys(zone.laid.zone for zone in state.zones)
    signs = dict(zip(names, cycle(_ZONE_SIGNS)))
    marks = dict.fromkeys(state.obstacles, "#")
    marks |= {at: signs[zone.laid.zone] for zone in state.zones for at in zone.squares}
    marks |= {who.position: letter for letter, who in reversed(letters.items())} | {(x, y): "@"}
    columns = range(x - wide, x + wide + 1)
    say("      " + "".join(f"{column:<10}" for column in columns[::5]).rstrip(), "dim")
    for row in range(y - high, y + high + 1):
        squares = [(column, row) for column in columns]
        ground = (marks.get(at, ". "[not grid.is_within(state.terms.bounds, at)]) for at in squares)
        say(f"{row:>5} {' '.join(ground)}".rstrip())
    legend = [
        f"{key} {who.name} {square(who.position)}" for key, who in ({"@": me} | letters).items()
    ]
    say(", ".join([*legend, *(f"{sign} {words(name)}" for name, sign in signs.items())]))
