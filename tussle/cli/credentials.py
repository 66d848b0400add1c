"""`tussle token` and `tussle keys`."""

from datetime import UTC, datetime
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from tussle.cli import ages, remote
from tussle.cli.output import JsonFlag, complain, print_json, say
from tussle.errors import Invalid

if TYPE_CHECKING:
    from tussle.client.documents import PublicKey
    from tussle.protocol.tokens import Grant

token = typer.Typer(no_args_is_help=True, help="Issue, list and revoke tokens.")
keys = typer.Typer(no_args_is_help=True, help="List and rotate the keys that sign receipts.")

Encounter = Annotated[
    str | None,
    typer.Option(metavar="ID", help="The fight of a player's, spectator's or game master's token."),
]


@token.command()
def issue(
    role: Annotated[
        Literal["player", "spectator", "gm", "moderator", "consumer"],
        typer.Argument(help="What the token may do."),
    ],
    encounter: Encounter = None,
    combatants: Annotated[
        list[str] | None,
        typer.Option("--combatant", metavar="ID", help="Whom a player commands. Can be repeated."),
    ] = None,
    expires_in: Annotated[
        str | None,
        ages.option(
            "Its life, such as 12h. Default: 7d for one fight, and otherwise never.", panel=None
        ),
    ] = None,
    label: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Who has it, to show in the list.")
    ] = None,
    url: remote.Url = None,
    json: JsonFlag = False,
) -> None:
    """Print a new token. It cannot be shown again."""
    seconds = ages.seconds_in(expires_in or "never", "--expires-in")
    if role == "moderator" or role == "consumer":
        if encounter is not None or combatants:
            raise Invalid(f"A {role}'s token spans all fights: leave out --encounter, --combatant.")
        with remote.connected(url) as client:
            issued = client.issue_service_token(role, expires_in=seconds, label=label)
    elif encounter is None:
        raise Invalid(f"A {role}'s token needs --encounter.")
    elif expires_in and seconds is None:
        raise Invalid("A token for one fight must expire. Give --expires-in a time.")
    else:
        with remote.connected(url) as client:
            issued = client.issue_encounter_token(
                encounter, role, combatants or (), expires_in=seconds, label=label
            )
    if json:
        print_json(issued)
    else:
        complain(_described(issued), "dim")
        say(issued["token"])


@token.command("list")
def list_tokens(
    encounter: Encounter = None, url: remote.Url = None, json: JsonFlag = False
) -> None:
    """List the tokens that still work: a fight's, or else those that span all fights."""
    with remote.connected(url) as client:
        if encounter is None:
            grants = client.list_service_tokens()
        else:
            grants = client.list_encounter_tokens(encounter)
    if json:
        print_json({"tokens": grants})
        return
    for line in [_described(grant) for grant in grants] or ["There are no tokens."]:
        say(line)


@token.command()
def revoke(
    id: Annotated[str, typer.Argument(help="The token's id, or the token.")],
    encounter: Encounter = None,
    url: remote.Url = None,
    json: JsonFlag = False,
) -> None:
    """Revoke a token at once."""
    id = id.strip().removeprefix("tsl_").partition("_")[0]  # The secret stays out of the URL.
    with remote.connected(url) as client:
        if encounter is None:
            client.revoke_service_token(id)
        else:
            client.revoke_encounter_token(encounter, id)
    if json:
        print_json({"revoked": id})
    else:
        say(f"Revoked {id}.")


@keys.command("list")
def list_keys(url: remote.Url = None, json: JsonFlag = False) -> None:
    """List the public keys, newest first."""
    with remote.connected(url) as client:
        _print_keys(client.list_keys(), json)


@keys.command()
def rotate(url: remote.Url = None, json: JsonFlag = False) -> None:
    """Sign with a new key from now on. Old receipts stay valid."""
    with remote.connected(url) as client:
        _print_keys(client.rotate_keys(), json)


def _described(grant: "Grant") -> str:
    expiry = "never expires"
    if grant["expires_at"] is not None:
        moment = datetime.fromtimestamp(grant["expires_at"] / 1000, UTC)
        expiry = f"expires {moment:%Y-%m-%d %H:%M} UTC"
    words = (grant["id"], grant["role"], ",".join(grant["combatants"]), expiry, grant["label"])
    return "  ".join(filter(None, words))


def _print_keys(found: "list[PublicKey]", json: bool) -> None:
    if json:
        print_json({"keys": found})
        return
    for key in found:
        say(f"{key['id']}  {key['key']}  {'current' if key['current'] else 'retired'}")
