"""A tavern brawl of twelve strangers, who wander in and out. One of them never answers.

    python examples/tavern.py FIGHT [SECONDS FOR A BEAT]

The backend has the master key, and only opens the door. Each player has a token of their own.
It reads TUSSLE_URL and TUSSLE_API_KEY.
"""

import asyncio
import random
import sys

from tussle.client import AsyncClient

REGULARS = ("ana", "bo", "cy", "di", "ed", "flo", "gus", "hal")
LATECOMERS = ("ivy", "jo", "kit", "lu")
ASLEEP = "hal"
STEPS_OUT_IN_ROUND = {"bo": 1, "di": 2, "flo": 2, "jo": 2}
ROUNDS = 4
THINKING_SECONDS = 0.4


def guest(id: str) -> dict[str, object]:
    sheet = {"health": 60, "skills": {"brawn": 2, "reflex": 1}}
    return {"id": id, "name": id.title(), "sheet": sheet}


async def let_in(backend: AsyncClient, fight: str, id: str) -> None:
    """Someone who has been here before comes back with the wounds that they left with."""
    await backend.fight(fight).send({"action": "join", "combatant": guest(id)})


async def play(backend: AsyncClient, fight: str, id: str) -> None:
    if id in LATECOMERS:
        await asyncio.sleep(random.uniform(0, THINKING_SECONDS))
        await let_in(backend, fight, id)
    token = (await backend.issue_encounter_token(fight, "player", [id]))["token"]
    async with AsyncClient(credential=token) as own:
        seat, acted_at, restless = own.fight(fight), 0, id in STEPS_OUT_IN_ROUND
        async for event in seat.follow():
            is_awaited = id in event["data"].get("waiting_for", ()) and event["seq"] > acted_at
            if not is_awaited or id == ASLEEP:
                continue
            options = [option["command"] for option in await seat.options()]
            await asyncio.sleep(random.uniform(0, THINKING_SECONDS))
            if restless and event["round"] >= STEPS_OUT_IN_ROUND[id]:
                events, restless = await seat.act(id, "leave"), False
                [left] = (each["data"] for each in events if each["type"] == "left")
                print(f"{id} steps out with {left['carry']['pools']['hp']} hit points")
                await asyncio.sleep(THINKING_SECONDS)
                await let_in(backend, fight, id)
            else:
                blows = [command for command in options if command["action"] == "strike"]
                events = await seat.send(random.choice(blows))
            acted_at = events[0]["seq"] if events else acted_at


async def main(fight: str, seconds: str = "2") -> None:
    setup = {
        "ruleset": "opposed",
        "options": {"turns": "simultaneous", "turn_seconds": float(seconds), "max_rounds": ROUNDS},
        "combatants": [guest(id) for id in REGULARS],
    }
    async with AsyncClient() as backend:
        await backend.create_encounter(fight, setup)
        await asyncio.gather(*(play(backend, fight, id) for id in (*REGULARS, *LATECOMERS)))
        print(f"{len(await backend.list_refusals(fight))} commands were refused.")
        print((await backend.verify_encounter(fight))["summary"])


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    asyncio.run(main(*sys.argv[1:]))
