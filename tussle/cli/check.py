"""`tussle check`."""

from typing import TYPE_CHECKING, Annotated

import typer

from tussle.cli import store
from tussle.cli.output import JsonFlag, print_json, say

if TYPE_CHECKING:
    from tussle.service.service import Service
    from tussle.service.upkeep.checking import Findings


def check(
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="id", help="Fights' ids. Default: all in Redis.")
    ] = None,
    redis: store.Redis = None,
    data: store.Data = None,
    prefix: store.Prefix = store.PREFIX,
    json: JsonFlag = False,
) -> None:
    """Name the fights that are damaged, and those on which a projection has raised.

    It reads every event in Redis. The service can keep running.
    """
    from tussle.service.upkeep.checking import check_store

    async def work(service: "Service") -> "Findings":
        return await check_store(service.store, ids or [])

    found = store.run_on(redis, data, prefix, None, work)
    if json:
        print_json(found)
    else:
        for id, problem in sorted(found["damaged"].items()):
            say(f"{id} is damaged. {problem}", "red")
        for name, failures in found["projections"].items():
            for id, reason in failures.items():
                say(f"The projection {name} stopped at {id}. {reason}", "red")
        say(f"Fights checked: {found['checked']}. Damaged: {len(found['damaged'])}.")
        if found["damaged"]:
            say("Mend a fight with `tussle restore --file BUNDLE`, or `tussle forget` it.")
        if found["projections"]:
            say("Once the cause is gone, run `tussle rebuild` for each projection.")
    if found["damaged"] or found["projections"]:
        raise typer.Exit(1)
