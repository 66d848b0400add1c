"""A subscriber that records who won each fight. Several can share the work, each with a name.

    python examples/subscriber.py DATABASE NAME

It reads TUSSLE_URL, and TUSSLE_API_KEY, for which a consumer's token is enough.
"""

import sqlite3
import sys
from contextlib import closing, suppress

from tussle.client import Client

GROUP = "results"


def main(path: str, name: str) -> None:
    with Client() as tussle, closing(sqlite3.connect(path)) as database:
        database.execute("CREATE TABLE IF NOT EXISTS results (fight TEXT PRIMARY KEY, winner TEXT)")
        tussle.create_group(GROUP, types=["ended"], forks=False)
        # A batch is acknowledged once the loop comes round, so after it has been committed.
        for batch in tussle.follow_group(GROUP, name):
            rows = [
                (event["encounter"], event["data"].get("winner"))
                for delivery in batch
                for event in delivery["events"]
            ]
            with database:
                # A delivery can come twice. After a failover, the later result is the true one.
                database.executemany("INSERT OR REPLACE INTO results VALUES (?, ?)", rows)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with suppress(KeyboardInterrupt):
        main(*sys.argv[1:])
