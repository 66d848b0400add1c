"""A subscriber that records who won each fight. Several can share the work, each with a name.

    python examples/subscriber.py DATABASE NAME

It reads TUSSLE_URL, and TUSSLE_API_KEY, for which a consumer's token is enough.
"""

import sqlite3
import sys
from contextlib import closing, suppress

from tussle.client import Client

GROUP = "results"
TABLE = "CREATE TABLE IF NOT EXISTS results (fight TEXT PRIMARY KEY, revision INT, winner TEXT)"
# A delivery can come twice, and a moderator's correction sends a result with a higher revision.
RECORD = """
INSERT INTO results VALUES (:encounter, :revision, :winner) ON CONFLICT (fight)
DO UPDATE SET revision = :revision, winner = :winner WHERE :revision >= revision
"""


def main(path: str, name: str) -> None:
    with Client() as tussle, closing(sqlite3.connect(path)) as database:
        database.execute(TABLE)
        tussle.create_group(GROUP, types=["result"])
        # A batch is acknowledged once the loop comes round, so after it has been committed.
        for batch in tussle.follow_group(GROUP, name):
            results = [event["data"] for delivery in batch for event in delivery["events"]]
            with database:
                database.executemany(RECORD, results)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with suppress(KeyboardInterrupt):
        main(*sys.argv[1:])
