"""Fetches a bundle from any URL, a piece at a time."""

from collections.abc import AsyncGenerator
from contextlib import AsyncExitStack

from yarl import URL

from tussle.client.blocking_wire import BlockingWire
from tussle.client.credentials import Credential
from tussle.client.wire import Attempt, Cut, Endpoint
from tussle.errors import Invalid, Unauthorized

SECONDS = 60


async def bundle_at(address: str, token: str | None) -> AsyncGenerator[bytes, None]:
    """A fight's own URL stands for that of its bundle. Read it with `modes.iterate`."""
    try:
        # It is sent as it was spelled, in case its query is signed.
        url = URL(address, encoded=address.isascii() and " " not in address)
        target, path = url.raw_path_qs, url.raw_path.rstrip("/")
        if path.split("/")[-3:-1] == ["v1", "encounters"]:
            target = f"{path}/bundle"
        async with AsyncExitStack() as stack:
            wire = BlockingWire(Endpoint.of(url, SECONDS))
            stack.push_async_callback(wire.close)
            attempt = Attempt("GET", target, {}, None, SECONDS)
            reply = await Credential(url, token or None).send(wire, attempt)
            stack.callback(reply.release)
            if reply.status != 200:
                said = (await reply.part()).decode(errors="replace")[:300]
                advice = " Give a key or token with --token." * (
                    reply.status == Unauthorized.status
                )
                raise Invalid(f"{address} answered {reply.status}.{advice} {said}")
            while piece := await reply.part():
                yield piece
    except (Cut, ValueError) as error:
        raise Invalid(f"{address} could not be fetched: {error}") from None
