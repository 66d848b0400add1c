import asyncio
import socket
import time
from email.utils import formatdate
from itertools import pairwise

import pytest

from tests.events.store.fights import neighbours
from tests.receivers import Receiver
from tests.redis_servers import eventually
from tests.services import KEY, ServiceProcess, bearer, checked, serving
from tests.setups import DECLINE, GRAPPLE, duel
from tussle import errors
from tussle.events.subscriptions import Group, Groups

on_redis = pytest.mark.parametrize("backend", ["redis"])


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture(autouse=True)
def found_quickly(monkeypatch):
    monkeypatch.setattr("tussle.service.webhooks.sending.DISCOVERY_SECONDS", 0.02)
    monkeypatch.setattr("tussle.service.webhooks.sending.POLL_SECONDS", 0.02)


def create(api, url, name="shop", **settings):
    return checked(api.put(f"/v1/webhooks/{name}", json={"url": url, **settings}))["secret"]


def described(api, name="shop"):
    return checked(api.get(f"/v1/webhooks/{name}"))


def caught_up(api, name="shop"):
    eventually(lambda: described(api, name)["lag"]["events"] == 0)


def play(api, id):
    """Four commands, with the creation."""
    fight = api.fight(id, duel())
    for command in (GRAPPLE, DECLINE, {"action": "end"}):
        fight.send(command)
    return fight


def test_each_command_from_now_on_is_one_signed_post_in_order(api, receiver):
    api.create("earlier", duel())
    reply = api.put("/v1/webhooks/shop", json={"url": f"{receiver.url}/in?from=tussle"})
    assert reply.status_code == 201 and list(reply.json()) == ["secret"]
    fights = [play(api, id) for id in ("alley", "Иван.1")]
    caught_up(api)
    assert len({post.id for post in receiver.posts}) == len(receiver.posts) == 8
    assert all(receiver.events_of(fight.id) == fight.events() for fight in fights)
    for post in receiver.posts:
        assert post.signed_with(reply.json()["secret"])
        assert not post._replace(body=post.body + b" ").signed_with(reply.json()["secret"])
        assert (post.path, post.headers["content-type"]) == ("/in?from=tussle", "application/json")


@on_redis
def test_types_filter_and_forks_come_only_on_request(api, receiver):
    play(api, "alley")
    checked(api.post("/v1/encounters/alley/forks", json={"id": "what-if", "at": 1}))
    create(api, f"{receiver.url}/real", "real", types=["created"], start="oldest")
    create(api, f"{receiver.url}/all", "all", types=["created"], start="oldest", forks=True)
    caught_up(api, "real"), caught_up(api, "all")
    got = [(p.path, p.encounter, *(e["type"] for e in p.events)) for p in receiver.posts]
    assert sorted(got) == [
        ("/all", "alley", "created"),
        ("/all", "what-if", "created"),
        ("/real", "alley", "created"),
    ]


def test_a_failure_is_tried_again_after_each_delay_and_its_fight_waits(api, receiver):
    fight = play(api, "alley")
    receiver.answer = lambda post: 503 if len(receiver.posts) <= 2 else 200
    secret = create(api, receiver.url, start="oldest", retry_delays=[0.3, 0.6])
    caught_up(api)
    attempts = receiver.posts[:3]
    assert len({(post.id, post.body) for post in attempts}) == 1 and len(receiver.posts) == 6
    first, second = (later.at - earlier.at for earlier, later in pairwise(attempts))
    assert first >= 0.29 and second >= 0.59
    assert receiver.events_of("alley") == fight.events()
    assert all(post.signed_with(secret) for post in receiver.posts)
    assert described(api)["last_failure"]["detail"] == "The receiver answered 503."


@on_redis
def test_a_failing_fight_holds_up_no_other(api, receiver):
    receiver.answer = lambda post: 500 if post.encounter == "alley" else 200
    create(api, receiver.url, retry_delays=[3600])
    play(api, "alley")
    eventually(lambda: described(api)["last_failure"])
    events = play(api, "yard").events()
    eventually(lambda: receiver.events_of("yard") == events)
    assert len(receiver.posts_of("alley")) == 1


@on_redis
async def test_a_delay_can_be_longer_than_the_time_for_an_attempt(api, store):
    api.create("alley", duel())
    groups = Groups(store)
    await groups.create(Group("slow", visibility=0.001))
    [delivery] = await groups.read("slow", "worker")
    assert await groups.settle("slow", {delivery.id: 3600}) == 1
    await asyncio.sleep(0.01)
    assert await groups.read("slow", "worker") == []


@on_redis
def test_what_runs_out_of_attempts_is_a_dead_letter_and_its_fight_goes_on(api, receiver):
    fight = play(api, "alley")
    receiver.answer = lambda post: 200 if post.events[-1]["type"] == "ended" else 400
    create(api, receiver.url, start="oldest", retry_delays=[0.001])
    caught_up(api)
    ids = [post.id for post in receiver.posts]
    assert [ids.count(each) for each in dict.fromkeys(ids)] == [2, 2, 2, 1]
    assert receiver.events_of("alley") == fight.events()
    assert 'tussle_webhook_dead_letters{webhook="shop"} 3' in api.get("/metrics").text

    path = "/v1/webhooks/shop/dead-letters"
    first, *others = checked(api.get(path))["deliveries"]
    assert first["events"] == receiver.posts[0].events
    receiver.answer = lambda post: 200
    assert checked(api.post(f"{path}/retries", json={"ids": [first["id"]]})) == {"count": 1}
    discarded = api.post(f"{path}/discards", json={"ids": [each["id"] for each in others]})
    assert checked(discarded) == {"count": 2}
    caught_up(api)
    assert [post.id for post in receiver.posts[7:]] == ids[:1]
    assert described(api)["lag"]["dead"] == 0


@on_redis
def test_a_redirect_a_silence_and_a_closed_port_each_fail_with_their_reason(api, receiver):
    receiver.answer = lambda post: 307 if post.path == "/redirect" else receiver.hang()
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        create(api, f"http://127.0.0.1:{closed.getsockname()[1]}", "closed", retry_delays=[])
        create(api, f"{receiver.url}/redirect", "redirect", retry_delays=[])
        create(api, f"{receiver.url}/silent", "silent", retry_delays=[], timeout=0.2)
        api.create("alley", duel())
        for name, reason in {
            "closed": "The connection failed",
            "redirect": "answered 307. Redirects are not followed",
            "silent": "did not answer within 0.2 seconds",
        }.items():
            caught_up(api, name)
            assert reason in described(api, name)["last_failure"]["detail"]
            assert described(api, name)["lag"]["dead"] == 1
    assert "/moved" not in {post.path for post in receiver.posts}


@on_redis
def test_a_receiver_that_hangs_holds_up_no_command_and_no_other_webhook(api, receiver):
    with Receiver() as stuck:
        stuck.answer = stuck.hang
        create(api, stuck.url, "stuck", timeout=60)
        create(api, receiver.url)
        for number in range(20):
            api.create(f"fight-{number}", duel())
        eventually(lambda: len(stuck.posts) == 16)
        fight = play(api, "alley")
        caught_up(api)
        assert receiver.events_of("alley") == fight.events() and len(stuck.posts) == 16
        lag = described(api, "stuck")["lag"]["events"]
        assert lag == sum(len(post.events) for post in receiver.posts)
        assert f'tussle_webhook_lag{{webhook="stuck"}} {lag}' in api.get("/metrics").text
        stuck.resume()
        caught_up(api, "stuck")
        assert stuck.events_of("alley") == fight.events()


@on_redis
def test_two_workers_share_a_webhook_and_post_each_command_once(api, redis_url, receiver):
    with serving(redis_url, api_key=KEY) as other:
        create(api, receiver.url, timeout=60)
        fights = [play((api, other)[number % 2], f"fight-{number}") for number in range(10)]
        caught_up(api)
        assert len(receiver.posts) == 40
        assert all(receiver.events_of(fight.id) == fight.events() for fight in fights)


@on_redis
def test_an_old_secret_signs_until_its_overlap_ends(api, receiver):
    secrets = [create(api, receiver.url)]

    def signers_after_rotating(**body):
        secrets.append(checked(api.post("/v1/webhooks/shop/rotations", json=body))["secret"])
        api.create(f"fight-{len(secrets)}", duel())
        caught_up(api)
        return [receiver.posts[-1].signed_with(secret) for secret in secrets]

    assert signers_after_rotating() == [True, True]
    assert signers_after_rotating() == [True, True, True]
    assert signers_after_rotating(overlap=0) == [False, False, False, True]
    assert create(api, receiver.url) == secrets[-1]
    assert secrets[-1] not in api.get("/v1/webhooks").text


@on_redis
def test_only_the_url_can_change_and_what_was_waiting_goes_there(api, receiver):
    receiver.answer = lambda post: 200 if post.path == "/new" else 404
    secret = create(api, f"{receiver.url}/old", retry_delays=[0.2] + [1] * 29)
    fight = play(api, "alley")
    eventually(lambda: receiver.posts)
    body = {"url": f"{receiver.url}/new", "retry_delays": [0.2] + [1] * 29}
    for other in ({"types": ["ended"]}, {"forks": True}, {"timeout": 1}, {"retry_delays": []}):
        assert api.put("/v1/webhooks/shop", json=body | other).json()["code"] == "exists"
    assert described(api)["url"].endswith("/old")
    reply = api.put("/v1/webhooks/shop", json=body)
    assert (reply.status_code, reply.json()) == (200, {"secret": secret})
    caught_up(api)
    assert [e for p in receiver.posts if p.path == "/new" for e in p.events] == fight.events()


@on_redis
def test_a_deleted_webhook_sends_nothing_more_even_to_one_that_takes_its_name(api, receiver):
    play(api, "alley")
    receiver.answer = receiver.hang
    old = create(api, receiver.url, start="oldest", timeout=60)
    eventually(lambda: receiver.posts)
    assert api.delete("/v1/webhooks/shop").status_code == 204
    assert checked(api.get("/v1/webhooks")) == {"webhooks": []}
    for method, tail in (("DELETE", ""), ("GET", ""), ("GET", "/dead-letters")):
        assert "no webhook 'shop'" in api.request(method, f"/v1/webhooks/shop{tail}").text
    assert create(api, receiver.url) != old
    receiver.resume()
    play(api, "yard")
    caught_up(api)
    assert (len(receiver.posts_of("alley")), len(receiver.posts_of("yard"))) == (1, 4)


@on_redis
def test_a_410_pauses_a_webhook_which_keeps_its_place_whatever_is_trimmed(api, receiver, caplog):
    receiver.answer = lambda post: 410
    create(api, receiver.url)
    alley = play(api, "alley")
    eventually(lambda: described(api)["paused"])
    yard = play(api, "yard")
    done = checked(api.post("/v1/sweeps", json={"feed_age": 0}))
    assert (done["trimmed"], done["held_back_by"]) == (0, ["webhook shop"])
    assert 'tussle_webhook_holds_back{webhook="shop"} 1' in api.get("/metrics").text
    time.sleep(0.1)
    assert len(receiver.posts) == 1 and "its webhook is paused" in caplog.text

    receiver.answer = lambda post: 200
    create(api, receiver.url)
    caught_up(api)
    assert all(receiver.events_of(each.id) == each.events() for each in (alley, yard))
    assert not described(api)["paused"]


@on_redis
def test_a_new_webhook_retries_for_three_days_and_a_stored_one_as_it_did(api, receiver):
    create(api, receiver.url)
    assert 72 <= sum(described(api)["retry_delays"]) / 3600 < 73
    assert create(api, receiver.url, "old", retry_delays=[7]) == create(api, receiver.url, "old")
    assert described(api, "old")["retry_delays"] == [7]


@on_redis
def test_retry_after_lengthens_the_pause_and_nonsense_in_it_does_not(api, receiver):
    asked = {"seconds": "2", "date": formatdate(time.time() + 3.5, usegmt=True), "odd": "soon"}
    receiver.answer = lambda post: 429 if len(receiver.posts_of(post.encounter)) == 1 else 200
    receiver.headers = lambda post: {"retry-after": asked[post.encounter]}
    not_before = time.time() + 2.4
    create(api, receiver.url)
    for id in asked:
        api.create(id, duel())
    caught_up(api)
    first, second = receiver.posts_of("seconds")
    assert second.at - first.at >= 2 and receiver.posts_of("date")[1].at >= not_before
    assert receiver.posts[3].encounter == "odd"


@on_redis
def test_a_refused_fight_with_a_long_backlog_holds_up_no_other_in_its_partition(api, receiver):
    receiver.answer = lambda post: 500 if post.encounter == busy else 200
    busy, quiet = (each.name for each in neighbours(api.service.store, 2))
    create(api, receiver.url)
    fight = api.fight(busy, duel())
    for _ in range(520):
        fight.send({"action": "note", "author": "gm", "reason": "again"})
    events = play(api, quiet).events()
    eventually(lambda: receiver.events_of(quiet) == events)
    assert described(api)["lag"]["dead"] == 0


@on_redis
def test_deliveries_that_wait_behind_a_slow_receiver_stay_with_their_worker(
    api, redis_url, receiver, monkeypatch
):
    for module in ("webhook", "sending"):
        monkeypatch.setattr(f"tussle.service.webhooks.{module}.SETTLING_SECONDS", 0.6)
    monkeypatch.setattr("tussle.service.webhooks.sending.RENEW_SECONDS", 0.1)
    receiver.answer = lambda post: time.sleep(0.5) or 200
    fight = play(api, "alley")
    with serving(redis_url, api_key=KEY):
        create(api, receiver.url, start="oldest", timeout=1, retry_delays=[])
        caught_up(api)
    assert [event for post in receiver.posts for event in post.events] == fight.events()


@on_redis
def test_a_url_is_sent_as_it_was_spelled_with_its_password(api, receiver):
    receiver.answer = lambda post: 500
    path = "/in?sp=%2Frun%7e&sig=a%3Db"
    create(api, receiver.url.replace("//", "//me:p%40ss@") + path)
    api.create("alley", duel())
    assert eventually(lambda: described(api)["last_failure"])["detail"].endswith("answered 500.")
    [post, *_] = receiver.posts
    assert (post.path, post.headers["authorization"]) == (path, "Basic bWU6cEBzcw==")


@on_redis
def test_a_consumer_cannot_reach_a_webhooks_group(api, receiver):
    create(api, receiver.url)
    consumer = bearer(api.token("consumer"))
    assert checked(api.get("/v1/groups", headers=consumer)) == {"groups": []}
    assert api.delete("/v1/groups/shop", headers=consumer).status_code == 404
    assert api.put("/v1/groups/shop", json={}, headers=consumer).status_code == 201


@on_redis
def test_bad_settings_are_refused_and_create_nothing(api, receiver, monkeypatch):
    """No fight is played here, so nothing would be posted if one of them were accepted."""
    here = receiver.url.removeprefix("http://")
    for url in ("", here, f"ftp://{here}", "http://", f"http://{here}0000", f"http://{here}/a b"):
        with pytest.raises(errors.Invalid, match="`url`"):
            create(api, url)
    for field, value in {"types": ["endd"], "timeout": 61, "retry_delays": [0]}.items():
        with pytest.raises(errors.Invalid, match=field):
            create(api, receiver.url, **{field: value})
    with pytest.raises(errors.Invalid, match="A webhook's name"):
        create(api, receiver.url, "a:b")
    monkeypatch.setattr("tussle.limits.WEBHOOKS", 1)
    assert create(api, receiver.url) == create(api, receiver.url)
    with pytest.raises(errors.TooLarge, match="at most 1 webhooks"):
        create(api, receiver.url, "another")
    assert [each["name"] for each in checked(api.get("/v1/webhooks"))["webhooks"]] == ["shop"]


@on_redis
def test_a_post_that_a_kill_cut_off_is_made_again_with_the_same_id(redis_url, receiver):
    receiver.answer = lambda post: receiver.hang() if post.events[0]["seq"] > 1 else 200
    with ServiceProcess("--redis", redis_url) as service:
        fight = play(service.api, "alley")
        events = fight.events()
        secret = create(service.api, receiver.url, start="oldest", timeout=2)
        cut_off = eventually(lambda: [p for p in receiver.posts if p.events[0]["seq"] > 1])[0]
        unsent = len(events) - len(receiver.posts[0].events)
        eventually(lambda: described(service.api)["lag"]["events"] == unsent)
        service.kill()
    before = len(receiver.posts)
    receiver.resume()
    with serving(redis_url) as api:
        caught_up(api)
    assert (receiver.posts[before].id, receiver.posts[before].body) == (cut_off.id, cut_off.body)
    assert receiver.events_of("alley") == events
    assert all(post.signed_with(secret) for post in receiver.posts)
