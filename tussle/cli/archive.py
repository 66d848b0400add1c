"""`tussle archive`, `tussle restore` and `tussle forget`."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tussle.cli import ages, store
from tussle.cli.output import JsonFlag, complain, print_json, say
from tussle.errors import Archived, Invalid, Refused

if TYPE_CHECKING:
    from tussle.protocol.operations import Sweep
    from tussle.service.service import Service

Ids = Annotated[list[str] | None, typer.Argument(metavar="id", help="The fights' ids.")]


def archive(
    ids: Ids = None,
    archive_after: ages.ArchiveAfter = None,
    feed_age: ages.FeedAge = "never",
    end_idle_after: ages.EndIdleAfter = "never",
    redis: store.Redis = None,
    data: store.Data = None,
    directory: store.ArchiveDirectory = None,
    prefix: store.Prefix = store.PREFIX,
    json: JsonFlag = False,
    forget_after: ages.ForgetAfter = "never",
) -> None:
    """Archive ended fights now: those named, or all that are old enough.

    Write an AGE as 90s, 15m, 12h, 7d, 2w or never. It holds for this once.
    """
    policy = ages.policy(
        archive_after="never" if ids else archive_after,
        feed_age=feed_age,
        end_idle_after=end_idle_after,
        forget_after=forget_after,
    )

    async def work(service: "Service") -> "Sweep":
        if ids or policy.archive_after is not None:
            await service.archive.check()
        done = await service.retention.sweep(policy)
        for id in ids or ():
            try:
                with suppress(Archived):
                    await service.archive.put_now(id)
                    done["archived"] += 1
            except Refused as refusal:
                done["failed"][id] = refusal.detail
        return done

    done = store.run_on(redis, data, prefix, directory, work)
    if json:
        print_json(done)
    else:
        say(f"Fights archived: {done['archived']}.")
        if policy.feed_age is not None:
            say(f"Events trimmed from the feed: {done['trimmed']}.")
        if policy.end_idle_after is not None:
            say(f"Idle fights ended: {done['idle']}.")
        if policy.forget_after is not None:
            say(f"Archived fights forgotten: {done['forgotten']}.")
        if holders := ", ".join(done["held_back_by"]):
            say(f"Trimming is held back by {holders}. Let each read on, or delete it.")
        if done["waiting"]:
            say(f"Fights that wait for the feed to be trimmed (see --feed-age): {done['waiting']}.")
        for reason in done["failed"].values():
            complain(reason)
    if done["failed"]:
        raise typer.Exit(1)


def restore(
    ids: Ids = None,
    files: Annotated[
        list[Path] | None,
        typer.Option(
            "--file",
            metavar="PATH",
            exists=True,
            help="A bundle, or a directory of them, from any service. Can be repeated.",
        ),
    ] = None,
    redis: store.Redis = None,
    data: store.Data = None,
    directory: store.ArchiveDirectory = None,
    prefix: store.Prefix = store.PREFIX,
    json: JsonFlag = False,
) -> None:
    """Verify archived fights, and put them back in the store."""
    if not ids and not files:
        raise Invalid("Name a fight's id, or a bundle with --file.")
    sources: list[str | Path] = [*(ids or ()), *_bundles(files or [])]
    restored: list[str] = []
    present: list[str] = []
    failed: dict[str, str] = {}

    async def work(service: "Service") -> None:
        for source in sources:
            try:
                if isinstance(source, str):
                    id, new = source, await service.archive.restore(source)
                else:
                    with source.open("rb") as file:
                        id, new = await service.archive.restore_file(file)
                (restored if new else present).append(id)
            except Refused as refusal:
                failed[str(source)] = refusal.detail
            except OSError as error:
                failed[str(source)] = f"It cannot be read: {error.strerror}."

    store.run_on(redis, data, prefix, directory, work)
    if json:
        print_json({"restored": restored, "present": present, "failed": failed})
    else:
        for id in restored:
            say(f"Restored {id}.")
        for id in present:
            say(f"{id} is in the store already.")
        for name, reason in failed.items():
            complain(f"{name}: {reason}")
    if failed:
        raise typer.Exit(1)


def forget(
    ids: Annotated[list[str], typer.Argument(metavar="id", help="The fights' ids.")],
    redis: store.Redis = None,
    data: store.Data = None,
    prefix: store.Prefix = store.PREFIX,
    json: JsonFlag = False,
) -> None:
    """Take archived or damaged fights out of Redis and the search, and free their ids.

    An archived fight's files stay. A damaged fight is lost for good.
    """
    failed: dict[str, str] = {}

    async def work(service: "Service") -> None:
        for id in ids:
            try:
                await service.archive.forget(id)
            except Refused as refusal:
                failed[id] = refusal.detail

    store.run_on(redis, data, prefix, None, work)
    forgotten = [id for id in ids if id not in failed]
    if json:
        print_json({"forgotten": forgotten, "failed": failed})
    else:
        for id in forgotten:
            say(f"Forgot {id}.")
        for reason in failed.values():
            complain(reason)
    if failed:
        raise typer.Exit(1)


def _bundles(given: list[Path]) -> list[Path]:
    """Longest first, so that of two files of one fight the later is the one restored."""
    found = []
    for path in given:
        if not (inside := list(path.rglob("*.bundle.json")) if path.is_dir() else [path]):
            raise Invalid(f"There is no *.bundle.json in {path}.")
        found += inside
    return sorted(found, key=lambda path: (-path.stat().st_size, path))
