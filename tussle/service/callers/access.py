"""Who is calling, what they may send, and what they may see."""

from msgspec import Struct

from tussle.errors import Forbidden, Invalid
from tussle.events.commands import Command
from tussle.projections.secrecy import Viewpoint, viewpoint_of
from tussle.projections.state import Encounter
from tussle.protocol import permissions
from tussle.protocol.tokens import Role
from tussle.statemachine import registry
from tussle.statemachine.deciding.directives import directive_of
from tussle.statemachine.deciding.players import check_player_may


class Caller(Struct, frozen=True):
    """The holder of the master key, or of one token. `encounter` is the one it is limited to."""

    role: Role
    id: str = ""
    encounter: str | None = None
    combatants: tuple[str, ...] = ()
    expires_at: int | None = None

    @property
    def sender(self) -> str:
        return f"token:{self.id}" if self.id else "gm"

    @property
    def is_staff(self) -> bool:
        return self.role in ("master", "gm", "moderator")

    def viewpoint(self, now: Encounter) -> Viewpoint:
        outsider = self.role in ("player", "spectator")
        return viewpoint_of(self.combatants, now) if outsider else None

    def check_commands(self, combatant: str | None) -> None:
        if self.role == "player" and combatant not in self.combatants:
            raise Forbidden(permissions.NOT_YOUR_COMBATANT(combatants=self.combatants))

    def check_may_send(self, command: Command, now: Encounter) -> None:
        if self.role in ("master", "gm"):
            return
        directive = directive_of(command)
        if command.rolls is not None or command.situation is not None:
            raise Forbidden(permissions.GAME_MASTERS_FIELD())
        if self.role == "moderator":
            if directive is None or not directive.moderators:
                raise Forbidden(permissions.NOT_FOR_MODERATORS())
        elif directive is None:
            self.check_commands(command.actor)
            _check_names_its_prompt(command, now)
        elif directive.personal:
            self.check_commands(command.actor or command.target)
        else:
            raise Forbidden(permissions.GAME_MASTERS_COMMAND(action=command.action))
        if self.role == "player":
            registry.bind(now)
            check_player_may(now, command)


def _check_names_its_prompt(command: Command, now: Encounter) -> None:
    """Once the clock has closed the prompt that it was meant for, it would answer the next."""
    if (now.terms.prompt_ms or now.deadline) and now.pending and command.prompt is None:
        offered = {option.action for option in now.pending.options}
        if command.actor == now.pending.actor and command.action in offered:
            raise Invalid(permissions.PROMPT_UNNAMED())


MASTER = Caller("master")
