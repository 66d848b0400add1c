"""A bot that plays with a player's token, and so knows only what that player may know.

    TUSSLE_API_KEY=TOKEN python examples/bot.py FIGHT

It reads TUSSLE_URL, and prints each command that it sends.
"""

import asyncio
import random
import sys
from contextlib import suppress

from tussle.client import AsyncClient
from tussle.errors import Ended, StaleVersion
from tussle.projections.documents import OptionDocument

WORTH = {"neck_snap": 40, "strike": 20, "stand": 20, "break_free": 20, "pass": 0.1, "decline": 0.1}


def choose(options: list[OptionDocument]) -> OptionDocument:
    """Mostly a strong action, in the way that is likeliest to succeed."""
    best: dict[str, OptionDocument] = {}
    for option in sorted(options, key=chance):
        best[option["command"]["action"]] = option
    weights = [WORTH.get(action, 1) * (chance(option) + 0.01) for action, option in best.items()]
    return random.choices(list(best.values()), weights)[0]


def chance(option: OptionDocument) -> float:
    return odds["chance"] if (odds := option.get("odds")) else 1


async def main(id: str) -> None:
    async with AsyncClient() as tussle:
        seen = 0
        async for event in tussle.follow_events(id):
            # With simultaneous turns, another's choice is no reason to choose again.
            if event["seq"] <= seen or event["type"] == "chosen":
                continue
            offer = await tussle.list_options(id, odds=True)
            seen = offer["version"]
            if offer["options"]:
                option = choose(offer["options"])
                # If the fight has moved on meanwhile, its new events bring the bot back here.
                with suppress(StaleVersion, Ended):
                    await tussle.send_command(id, option["command"] | {"expected_version": seen})
                    print(option["label"], flush=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    asyncio.run(main(sys.argv[1]))
