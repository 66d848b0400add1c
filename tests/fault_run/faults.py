"""What a fault run does to the services and to Redis."""

import json
import time

FAULTS = ("service killed", "Redis killed", "Redis connections cut", "everything killed")
FAILOVER, STALL = "failovers to a lagging replica", "replicas stalled for longer than a wait"
FAILOVER_FAULTS = tuple(each for other in (STALL, *FAULTS) for each in (FAILOVER, other))

LAG_SECONDS = (0.2, 2.5)
STALL_SECONDS = 2.5


class Saboteur:
    """`until_felt` returns when callers have met a lag, which on a busy machine can take long."""

    def __init__(self, redis, services, random, until_felt):
        self.redis, self.services, self.random = redis, services, random
        self.until_felt = until_felt

    def strike(self, fault):
        """Returns, once all is running again, the errors in the logs that a restart replaced."""
        nodes = getattr(self.redis, "nodes", [self.redis])
        if fault == FAILOVER:
            self.redis.fail_over(self._lag(self.random.uniform(*LAG_SECONDS)))
        elif fault == STALL:
            self._lag(STALL_SECONDS).replica.thaw()
        elif fault == "Redis connections cut":
            self.redis.cut_connections()
        elif fault == "service killed":
            return self._restart([], [self.random.choice(self.services)])
        elif fault == "Redis killed":
            return self._restart([self.random.choice(nodes)], [])
        else:
            return self._restart(nodes, self.services)
        return []

    def _lag(self, seconds):
        pair = self.random.choice(self.redis.pairs)
        pair.stall()
        self.until_felt(lambda: pair.primary.client.info("clients")["blocked_clients"])
        time.sleep(seconds)
        return pair

    def _restart(self, servers, processes):
        for victim in (*servers, *processes):
            victim.kill()
        logged = [line for process in processes for line in errors_logged(process)]
        for server in servers:
            server.start()
        if hasattr(self.redis, "wait_until_ready"):
            self.redis.wait_until_ready()
        for process in processes:
            process.start()
        return logged


def errors_logged(service):
    lines = (line for line in service.output.splitlines() if '"level": "error"' in line)
    return [f"{each['message']}: {each.get('exception', '')}" for each in map(json.loads, lines)]
