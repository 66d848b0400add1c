"""The players and subscribers of a fault run, who retry as the docs tell callers to."""

import asyncio
import time
from contextlib import AbstractContextManager, closing, suppress
from http.client import HTTPConnection, HTTPException
from random import Random
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

import msgspec

from examples.leaderboard import Leaderboard
from tests.random_fights import random_setup
from tests.services import KEY, bearer
from tussle import errors
from tussle.subscribers import connect

GROUP = "/v1/groups/fault-run"
PATIENCE_SECONDS = 300
REST_SECONDS = 0.1
"""Subscribers rest between reads, since a read of many events costs little more than one of few."""
OVERTAKEN = (errors.StaleVersion, errors.OutOfTurn, errors.AwaitingAnswer, errors.NotAllowed)


class Reply(NamedTuple):
    status: int
    content: bytes

    def checked(self):
        """The body of a success. A problem is raised as the error that its code names."""
        body = msgspec.json.decode(self.content)
        if self.status >= 400:
            raise errors.BY_CODE[body["code"]](body["detail"])
        return body


class Caller(AbstractContextManager):
    """Sends each try to any of the services, until one gives a final answer.

    It uses the standard library, because httpx would cost a long run as much as the services do.
    """

    def __init__(self, urls, evidence, seed):
        self.connections = [HTTPConnection(urlsplit(url).netloc, timeout=20) for url in urls]
        self.evidence, self.random = evidence, Random(seed)

    def __exit__(self, *_):
        for connection in self.connections:
            connection.close()

    def reply(self, method, path, hang_up=0.0, json=None, params=None, headers=None):
        """With the chance `hang_up`, it first sends the request and cuts the connection."""
        target = f"{path}?{urlencode(params)}" if params else path
        body = None if json is None else msgspec.json.encode(json)

        def request():
            return method, target, body, bearer(KEY) | (headers() if headers else {})

        if self.random.random() < hang_up:
            with closing(self.random.choice(self.connections)) as connection, suppress(OSError):
                connection.request(*request())
                time.sleep(self.random.uniform(0.0001, 0.002))
            self.evidence.tally.append("replies thrown away")
        deadline = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < deadline:
            connection = self.random.choice(self.connections)
            try:
                connection.request(*request())
                response = connection.getresponse()
                reply = Reply(response.status, response.read())
            except (OSError, HTTPException):
                connection.close()
            else:
                if reply.status == 500:
                    raise RuntimeError(f"{method} {path} failed inside the service")
                if reply.status not in (429, 503):
                    return reply
            self.evidence.tally.append("retries")
            time.sleep(self.random.uniform(0.01, 0.5))
        raise TimeoutError(f"{method} {path} got no answer in {PATIENCE_SECONDS} s")

    def ask(self, method, path, **more):
        return self.reply(method, path, **more).checked()


def play(caller, number, plan, may_go):
    """One fight from its creation to its end. Every eighth has deadlines, and a slow player.

    Two in six have simultaneous turns, and in every fight the game master takes back some moves.
    """
    id, random = f"fight-{number}", Random(f"{plan.seed}/{number}")
    path, timed = f"/v1/encounters/{id}", number % 8 == 0
    terms = {"turns": "ordered", "prompt_seconds": 0.1, "turn_seconds": 0.3} if timed else {}
    terms |= {"turns": "simultaneous"} if number // 2 % 3 == 1 else {}
    ruleset = plan.rulesets[number % len(plan.rulesets)]
    setup = random_setup(ruleset, random, random.randint(2, 4), **terms)
    caller.ask("PUT", path, json=setup, hang_up=plan.hang_up)
    caller.evidence.created.append(id)

    def send(command, nonce):
        reply = caller.ask(
            "POST",
            f"{path}/commands",
            json=command | {"nonce": nonce},
            # A new key for each attempt defeats the nonce, which would otherwise be the key.
            headers=lambda: {"Idempotency-Key": nonce if plan.keys else uuid4().hex},
            hang_up=plan.hang_up,
        )
        events = caller.evidence.shared(reply["events"])
        caller.evidence.acknowledged[id][nonce] = {"events": events, "receipt": reply["receipt"]}
        return reply["state"]

    state = {}
    for n in range(plan.commands):
        may_go()
        if timed and n == plan.commands // 2:
            time.sleep(0.45)
        offer = state.get("pending") or caller.ask("GET", f"{path}/options")
        options = [each["command"] for each in offer["options"]]
        options = [o for o in options if o["actor"] in state.get("waiting_for", ())] or options
        command, state = random.choice(options) if options else {"action": "end_round"}, {}
        try:
            state = send({"action": "undo"} if n % 6 == 5 else command, f"n{n}")
        except OVERTAKEN:
            if not timed and plan.keys:  # Only a deadline can get in between.
                raise
            caller.evidence.tally.append("commands overtaken")
    try:
        send({"action": "end"}, "last")
    except errors.Ended:
        if plan.keys:
            raise


def follow(caller, plan, finished):
    """Follows one of the newest fights to its end, and then another."""
    while not finished.wait(0.01):
        if not (newest := caller.evidence.created[-plan.clients :]):
            continue
        path, query = f"/v1/encounters/{caller.random.choice(newest)}/events", {"after": 0}
        while not finished.is_set():
            reply = caller.reply("GET", path, params=query | {"wait": 1})
            if reply.status == 404 or not (events := reply.checked()["events"]):
                break
            caller.evidence.followed += caller.evidence.shared(events)
            query["after"] = events[-1]["seq"]


def read_feed(caller, finished):
    query = {"wait": 0.3, "limit": 1000}
    while True:
        was_finished = finished.is_set()
        page = caller.ask("GET", "/v1/feed", params=query)
        caller.evidence.feed += caller.evidence.shared(page["events"])
        query["cursor"] = page["cursor"]
        if was_finished and not page["events"]:
            return
        time.sleep(REST_SECONDS)


def consume(caller, name, finished):
    """Now and then it drops what it holds, as a consumer that crashes does."""
    while not finished.is_set() or caller.ask("GET", GROUP)["lag"]["events"]:
        time.sleep(REST_SECONDS)
        read = {"consumer": name, "wait": 0.3, "limit": 50}
        if not (deliveries := caller.ask("POST", f"{GROUP}/reads", json=read)["deliveries"]):
            continue
        if caller.random.random() < 0.02:
            caller.evidence.tally.append("batches dropped by a consumer")
            continue
        events = [event for each in deliveries for event in each["events"]]
        caller.evidence.group += caller.evidence.shared(events)
        caller.ask("POST", f"{GROUP}/acks", json={"ids": [each["id"] for each in deliveries]})


async def keep_leaderboard(redis_url, ready, finished):
    async with connect(redis_url, prefix="tussle") as subscriber:
        leaderboard = subscriber.read_model(Leaderboard())
        await leaderboard.catch_up()
        ready.set()
        running = asyncio.create_task(leaderboard.run())
        await asyncio.to_thread(finished.wait)
        running.cancel()
        await asyncio.wait([running])
