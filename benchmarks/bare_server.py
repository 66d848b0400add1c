"""A Litestar route that reads each command and sends the reply that Tussle gave, with no work.

Usage: python -m benchmarks.bare_server REPLIES, a file with a list of replies for each fight.
"""

import gc
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import msgspec
import uvicorn
from litestar import Litestar, post

from tussle.api.server import listen


def main():
    replies = msgspec.json.decode(Path(sys.argv[1]).read_bytes())
    sent = Counter()

    @post("/v1/encounters/{id:str}/commands", status_code=200)
    async def command(id: str, data: dict[str, Any]) -> dict[str, Any]:
        sent[id] += 1
        return replies[int(id.rpartition("-")[2])][sent[id] - 1]

    app = Litestar([command], openapi_config=None)
    config = uvicorn.Config(app, access_log=False, log_level="warning", server_header=False)
    gc.freeze()  # Or the collector would walk all those replies, which is no part of its job.
    with listen("127.0.0.1", 0) as listener:
        print(listener.getsockname()[1], flush=True)
        uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    main()
