"""`tussle rebuild`."""

import sys
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tussle.cli import store
from tussle.cli.output import JsonFlag, complain, print_json, progress_bars, say
from tussle.errors import Invalid

if TYPE_CHECKING:
    from tussle.events.subscriptions import Projection
    from tussle.events.subscriptions.models.rebuild import Progress
    from tussle.service.service import Service


def rebuild(
    projections: Annotated[
        list[str] | None,
        typer.Argument(metavar="module:Class", help="Your own projections, to rebuild too."),
    ] = None,
    only: Annotated[
        bool, typer.Option("--only", help="Leave the search and the snapshots as they are.")
    ] = False,
    redis: store.Redis = None,
    data: store.Data = None,
    directory: store.ArchiveDirectory = None,
    prefix: store.Prefix = store.PREFIX,
    json: JsonFlag = False,
) -> None:
    """Rebuild the search, the snapshots and your projections from the streams.

    The service can keep running: the old ones serve until the new ones are whole.
    """
    from tussle.events.subscriptions import failures_by_model
    from tussle.projections.index import EncounterIndex
    from tussle.service import rebuilding

    if only and not projections:
        raise Invalid("--only needs a projection, as module:Class.")
    wanted = [*([] if only else [EncounterIndex()]), *map(_load, projections or ())]
    names = [projection.name for projection in wanted]
    if len({*names, "snapshots"}) <= len(names):
        raise Invalid("Each projection needs a `name` of its own, other than `snapshots`.")
    bars = progress_bars(disable=json)

    def bar(name: str) -> "Progress":
        task = bars.add_task(name, total=None)
        return lambda done, total: bars.update(task, completed=done, total=total)

    async def work(service: "Service") -> dict[str, int]:
        with bars:
            fights = {
                each.name: await rebuilding.rebuild_projection(service, each, bar(each.name))
                for each in wanted
            }
            if not only:
                progress = bar("snapshots")
                fights["snapshots"] = await rebuilding.rebuild_snapshots(service.store, progress)
        failures = await failures_by_model(service.store)
        left_out.update((name, len(failures.get(name, ()))) for name in names)
        return fights

    left_out: dict[str, int] = {}
    fights = store.run_on(redis, data, prefix, directory, work)
    for name in filter(left_out.get, names):
        complain(f"{name} could not fold some fights. `tussle check` names them.", "yellow")
    if json:
        print_json({"rebuilt": fights})
        return
    for name, count in fights.items():
        say(f"Rebuilt {name}. Fights read from the store: {count}.")


def _load(name: str) -> "Projection[Any]":
    from tussle.events.subscriptions import Projection

    module, _, attribute = name.rpartition(":")
    if not module or not attribute:
        raise Invalid(f"Write a projection as module:Class or file.py:Class, not {name!r}.")
    is_file = module.endswith(".py")
    sys.path.insert(0, str(Path(module).resolve().parent if is_file else Path.cwd()))
    try:
        kind = getattr(import_module(Path(module).stem if is_file else module), attribute)
        if isinstance(kind, type) and issubclass(kind, Projection) and hasattr(kind, "name"):
            return kind()
    except Exception as error:
        raise Invalid(f"Cannot load {name}: {type(error).__name__}: {error}") from None
    raise Invalid(f"{name} must be a subclass of tussle.subscribers.Projection with a `name`.")
