"""A browser's EventSource, with no code around it to connect again."""

from tests.redis_servers import eventually
from tests.services import KEY, serving
from tests.setups import PASS, duel

FOLLOW = """url => {
  window.seen = [];
  window.source = new EventSource(url);
  source.onmessage = ({ lastEventId }) => seen.push(lastEventId);
  source.onerror = () => (window.ends = (window.ends ?? 0) + 1);
}"""


def test_it_outlasts_an_outage_of_redis_and_gets_each_event_once(own_redis, page):
    with serving(own_redis.url, api_key=KEY) as api:
        fight = api.fight("alley", duel())
        token, path = api.token("spectator", "alley"), f"{fight.path}/events"
        page.goto(f"{api.url}/")
        own_redis.kill()
        page.evaluate(FOLLOW, f"{path}?token={token}")
        eventually(lambda: page.evaluate("window.ends > 1 || source.readyState == source.CLOSED"))
        assert api.get(path, headers={"Accept": "text/event-stream"}).status_code == 503

        own_redis.start()
        eventually(lambda: fight.post(PASS, key="k").is_success)
        eventually(lambda: page.evaluate("seen.length >= 4 || source.readyState == source.CLOSED"))
        marks = [fight.read("/events", limit=n, history="now")["history"] for n in (1, 2, 3, 4)]
        assert page.evaluate("seen") == [f"{n}-{mark}" for n, mark in enumerate(marks, 1)]

        [grant] = fight.read("/tokens")["tokens"]
        api.delete(f"{fight.path}/tokens/{grant['id']}")
        fight.send(PASS)
        eventually(lambda: page.evaluate("source.readyState == source.CLOSED"))
        page.faults[:] = [fault for fault in page.faults if "401" not in fault]
