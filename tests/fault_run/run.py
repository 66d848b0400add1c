"""Plays many fights on real processes while they, Redis and their connections are killed."""

import asyncio
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import cycle, islice, takewhile
from pathlib import Path
from random import Random

from examples.leaderboard import Leaderboard
from tests.fault_run import callers
from tests.fault_run.callers import GROUP, Caller
from tests.fault_run.evidence import Evidence
from tests.fault_run.faults import FAILOVER_FAULTS, FAULTS, Saboteur, errors_logged
from tests.random_fights import RULESETS
from tests.redis_servers import RedisCluster, RedisServer
from tests.replicated_redis import ReplicatedCluster, WatchedRedis
from tests.services import KEY, ServiceProcess
from tussle.events.subscriptions import ReadModel
from tussle.projections.views import state_document
from tussle.service.process.settings import Settings
from tussle.service.service import Service

ROOT = Path(__file__).parents[2]
KINDS = {
    (False, False): RedisServer,
    (True, False): RedisCluster,
    (False, True): WatchedRedis,
    (True, True): ReplicatedCluster,
}
"""By whether it is a Cluster, and whether it fails over."""


@dataclass(frozen=True)
class Plan:
    fights: int = 200
    commands: int = 30
    faults: int = 40
    clients: int = 16
    followers: int = 2
    services: int = 2
    seed: int = 1
    minutes: int = 600
    hang_up: float = 0.05
    cluster: bool = False
    failovers: bool = False
    rulesets: tuple = RULESETS
    # Three ways to do it wrong, which the checks must notice.
    keys: bool = True
    append_only: bool = True
    confirmed: bool = True


def run(plan):
    evidence = Evidence()
    with ExitStack() as stack:
        kind = KINDS[plan.cluster, plan.failovers]
        redis = stack.enter_context(kind(appendonly="yes" if plan.append_only else "no"))
        args = ["--redis", redis.url]
        args += [] if plan.append_only else ["--allow-data-loss"]
        args += [] if plan.confirmed else ["--replicas", 0]
        services = [
            stack.enter_context(ServiceProcess(*args, env={"TUSSLE_API_KEY": KEY}))
            for _ in range(plan.services)
        ]

        def caller(name):
            return Caller([each.url for each in services], evidence, f"{plan.seed}/{name}")

        _play(plan, evidence, caller, redis, services)
        with ThreadPoolExecutor(plan.clients) as pool:
            shares = (evidence.created[n :: plan.clients] for n in range(plan.clients))
            list(pool.map(lambda ids: _collect(caller("judge"), ids, evidence), shares))
        try:
            _rebuild(evidence, redis.url, services[0].env)
        except Exception as error:  # All the other evidence still stands.
            evidence.surprises.append(f"rebuild: {error!r}")
        for service in services:
            evidence.logged += errors_logged(service)
    return evidence


def _play(plan, evidence, caller, redis, services):
    """Commands are let through in shares, so that every fault falls while some are under way."""
    permits, taken = threading.Semaphore(0), []
    ready, finished = threading.Event(), threading.Event()
    until = time.monotonic() + 60 * plan.minutes
    numbers = takewhile(lambda _: time.monotonic() < until, range(plan.fights))

    def may_go():
        permits.acquire()
        taken.append(None)

    def noting(name, work, *args):
        try:
            work(*args)
        except Exception as error:
            evidence.surprises.append(f"{name}: {error!r}")

    def calling(name, work, *args):
        with caller(name) as own:
            noting(name, work, own, *args)

    def player(own):
        for number in numbers:
            noting(f"fight-{number}", callers.play, own, number, plan, may_go)

    def wait_until(commands, otherwise=lambda: False):
        while len(taken) < commands and not otherwise() and not all(p.done() for p in players):
            time.sleep(0.01)

    def until_felt(is_held_up):
        """A command that began after now has been answered, or the service waits for Redis."""
        wait_until(min(len(taken) + 2 * plan.clients, released), is_held_up)

    with caller("setup") as setup:
        setup.ask("PUT", GROUP, json={"visibility": 1, "max_attempts": 1000})
    total = plan.fights * plan.commands
    share, random = max(total // (plan.faults + 1), 1), Random(plan.seed)
    faults = islice(cycle(FAILOVER_FAULTS if plan.failovers else FAULTS), plan.faults)
    saboteur = Saboteur(redis, services, random, until_felt)
    with ThreadPoolExecutor(plan.clients + plan.followers + 4) as pool:
        try:
            keeping = callers.keep_leaderboard(redis.url, ready, finished)
            pool.submit(noting, "leaderboard", asyncio.run, keeping)
            ready.wait(30)
            pool.submit(calling, "feed", callers.read_feed, finished)
            for name in ("one", "two"):
                pool.submit(calling, name, callers.consume, name, finished)
            for n in range(plan.followers):
                pool.submit(calling, f"follower {n}", callers.follow, plan, finished)
            players = [pool.submit(calling, n, player) for n in range(plan.clients)]
            for n, fault in enumerate(faults):
                permits.release(share)
                released = (n + 1) * share
                wait_until((n + random.uniform(0.3, 0.8)) * share)
                if time.monotonic() > until:
                    break
                evidence.logged += saboteur.strike(fault)
                evidence.tally.append(fault)
            permits.release(total)
            for each in players:
                each.result()
        finally:
            permits.release(total)
            finished.set()


def _collect(judge, ids, evidence):
    with judge:
        for id in ids:
            path, stream = f"/v1/encounters/{id}", []
            bundle = judge.reply("GET", f"{path}/bundle")
            if bundle.status == 200:
                query = {"after": 0, "limit": 10_000}
                while page := judge.ask("GET", f"{path}/events", params=query)["events"]:
                    stream += evidence.shared(page)
                    query["after"] = page[-1]["seq"]
                evidence.streams[id], evidence.bundles[id] = stream, bundle.content


def _rebuild(evidence, redis_url, env):
    """It allows a reply far longer than usual, since a busy machine can stall this process."""
    url = f"{redis_url}?socket_timeout={callers.PATIENCE_SECONDS}"
    evidence.live = asyncio.run(_derived(url, evidence.streams))
    rebuild = ["rebuild", "--json", "--redis", url, "examples.leaderboard:Leaderboard"]
    command = [sys.executable, "-m", "tussle", *rebuild]
    subprocess.run(command, cwd=ROOT, env=env, check=True, stdout=subprocess.DEVNULL)
    evidence.rebuilt = asyncio.run(_derived(url, evidence.streams))


async def _derived(redis_url, ids):
    """Every projection's documents and boards, and each state as the snapshots give it."""
    settings = Settings(redis_url, allow_data_loss=True)
    async with Service.open(settings, background=False) as service:
        leaderboard = ReadModel(service.store, Leaderboard())
        await service.index.catch_up()
        await leaderboard.catch_up()
        found = {("board", name): await leaderboard.top(name, 100) for name in ("wins", "damage")}
        ended = await service.index.find(["status=ended"], limit=len(ids) + 1)
        found["search", "ended"] = ended.documents

        async def read(id):
            found["encounters", id] = await service.index.get(id)
            found["leaderboard", id] = await leaderboard.get(id)
            found["state", id] = state_document((await service.encounters.load(id)).state)

        await asyncio.gather(*map(read, ids))
        return found
