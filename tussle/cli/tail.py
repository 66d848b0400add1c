"""`tussle tail`."""

import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Annotated

import typer

from tussle.cli import remote
from tussle.cli.output import JsonFlag, complain, print_json, print_timeline, say
from tussle.errors import Invalid, NotFound
from tussle.events.type_filters import is_wanted
from tussle.projections.documents import EventDocument
from tussle.projections.timeline import narrate

if TYPE_CHECKING:
    from tussle.client import Client

FIGHTS_NAMED = 10_000
WAIT_SECONDS = 20


def tail(
    id: Annotated[str | None, typer.Argument(help="A fight's id. Default: the whole feed.")] = None,
    after: Annotated[
        int | None, typer.Option(min=0, metavar="SEQ", help="Start after this event of the fight.")
    ] = None,
    cursor: Annotated[
        str | None,
        typer.Option(
            "--cursor", metavar="CURSOR", help="Start the feed here, or at `oldest`. Default: now."
        ),
    ] = None,
    group: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Take and acknowledge this group's deliveries."),
    ] = None,
    types: remote.Types = None,
    follow: Annotated[
        bool, typer.Option(help="Keep waiting for new events, or print from the oldest and stop.")
    ] = True,
    url: remote.Url = None,
    json: JsonFlag = False,
) -> None:
    """Print events as they happen, and go on after a cut connection."""
    wanted = remote.wanted_types(types)
    if sum(each is not None for each in (id, cursor, group)) > 1:
        raise Invalid("Give only one of a fight's id, --cursor and --group.")
    if after is not None and id is None:
        raise Invalid("--after needs a fight's id. The feed takes --cursor.")
    with remote.connected(url, follow) as client:
        names = _Names()
        events: Iterable[EventDocument]
        if id is not None:
            everyone = client.read_state(id)["combatants"]
            names[id] = {each: who["name"] for each, who in everyone.items()}
            fight = client.fight(id)
            events = fight.follow(after or 0) if follow else fight.events(after or 0)
        elif group is not None:
            events = _of_group(client, group, wanted, follow)
        else:
            start = remote.feed_cursor(cursor or ("now" if follow else "oldest"))
            events = _of_feed(client, start, wanted, follow)
        for event in events:
            known = names.learn(event)
            if event["type"] == "history_changed":
                complain("Redis lost events of this fight. It is told again from its start.")
                if not json:
                    continue
            elif wanted and not is_wanted(wanted, event["type"]):
                continue
            if json:
                print_json(event, indent=None)
                continue
            [line] = narrate([event], known)
            if id is not None:
                print_timeline([line], everything=bool(wanted))
            elif wanted or line["role"] != "bookkeeping":
                say(f"{event['encounter']} {event['seq']:>4}  {line['text']}")


class _Names(dict[str, dict[str, str]]):
    """By fight. One that began before the tail did is told with ids."""

    def learn(self, event: EventDocument) -> dict[str, str]:
        id, data = event["encounter"], event["data"]
        if event["type"] in ("created", "joined"):
            if id not in self and len(self) >= FIGHTS_NAMED:
                del self[next(iter(self))]
            entrants = data.get("combatants") or [data["combatant"]]
            self.setdefault(id, {}).update((each["id"], each["name"]) for each in entrants)
        return self.get(id, {})


def _of_feed(
    client: "Client", cursor: str | None, types: list[str], follow: bool
) -> Iterator[EventDocument]:
    for page in remote.feed_pages(client, cursor, types, follow):
        for damage in page.get("damaged", ()):
            remote.complain_of_damage(damage)
        yield from page["events"]


def _of_group(
    client: "Client", group: str, types: list[str], follow: bool
) -> Iterator[EventDocument]:
    """A delivery is acknowledged only after its events have been printed."""
    try:
        standing = client.describe_group(group)["types"]
    except NotFound:
        client.create_group(group, types=types)
        complain(
            f"Created the group {group}. It holds back trimming until you delete it.", "yellow"
        )
    else:
        if types and types != standing:
            raise Invalid(f"The group {group} has other types. Leave --type out.")
    consumer, wait = f"tail-{os.getpid()}", WAIT_SECONDS if follow else 0
    while (batch := client.read_group(group, consumer, wait=wait)) or follow:
        for delivery in batch:
            if "damaged" in delivery:
                remote.complain_of_damage(delivery["damaged"])
            if "history_changed" in delivery:
                complain(f"Redis lost events. These of {delivery['encounter']} may replace some.")
            yield from delivery["events"]
        if batch:
            client.acknowledge_deliveries(group, [delivery["id"] for delivery in batch])
