"""A request is sent again only where that is safe, with the same key, and not for ever."""

import threading
from types import SimpleNamespace
from unittest.mock import ANY

import pytest

from tests.client.proxy import cut_after, cut_before, cut_within, refusing, replying, unanswered
from tests.redis_servers import free_port
from tests.services import KEY, ServiceProcess, serving
from tests.setups import PASS, duel
from tussle import errors
from tussle.client import Unreachable, failures
from tussle.events.commands import Command

FAULTS = {
    "cut before": cut_before,
    "cut after": cut_after,
    "cut in the reply": cut_within(b'"events"'),
    "store unavailable": refusing(errors.StoreUnavailable),
    "rate limited": refusing(errors.RateLimited),
    "bad gateway": replying(502),
}


def commands(events):
    return [event["data"]["command"] for event in events if event["type"] == "command"]


def nonces(events):
    return [command.get("nonce") for command in commands(events)]


def keys(proxy):
    return [request.headers["Idempotency-Key"] for request in proxy.seen]


@pytest.mark.parametrize("fault", FAULTS)
def test_a_command_is_played_once_whatever_happens_to_its_attempts(fight, direct, proxy, fault):
    proxy.will(FAULTS[fault], FAULTS[fault])
    events = fight.send(PASS)
    assert keys(proxy) == [keys(proxy)[0]] * 3
    assert commands(events) == commands(direct.events()) == [PASS | {"nonce": ANY}]


def test_a_reply_that_never_comes_is_asked_for_again(connect, direct, proxy):
    proxy.will(unanswered)
    connect(proxy.url, KEY, timeout=0.3).send_command(direct.id, PASS)
    assert len(proxy.seen) > 1 and commands(direct.events()) == [PASS | {"nonce": ANY}]


def test_each_call_is_a_new_command_unless_its_key_is_given(fight, direct):
    fight.send(PASS)
    fight.send(PASS)
    assert fight.send(PASS, key="ход 1\n") == fight.send(PASS, key="ход 1\n")
    assert len(commands(direct.events())) == 3
    with pytest.raises(errors.KeyReused):
        fight.send({"action": "end"}, key="ход 1\n")


def test_a_command_gets_a_nonce_of_its_own_unless_the_caller_gives_one(fight, direct):
    for command in (PASS, PASS, Command(**PASS), PASS | {"nonce": "mine"}):
        fight.send(command)
    fight.send(PASS, key="job-41")
    made = nonces(direct.events())
    assert made.pop(3) == "mine"
    assert len(set(made)) == 4 and all(len(nonce) >= 32 for nonce in made)


def test_a_command_sent_again_with_the_errors_key_has_the_same_nonce(connect, direct, proxy):
    proxy.will(cut_after)
    with pytest.raises(Unreachable) as failure:
        connect(proxy.url, KEY, retry_seconds=0).send_command(direct.id, PASS)
    again = connect(proxy.url, KEY).send_command(direct.id, PASS, key=failure.value.idempotency_key)
    assert nonces(again["events"]) == nonces(direct.events()) != [None]


def test_keys_that_are_spelt_alike_on_the_wire_stay_apart(fight):
    assert fight.send(PASS, key="a b") != fight.send(PASS, key="a%20b")


def test_a_creation_whose_reply_is_lost_succeeds(client, proxy, name):
    proxy.will(cut_after)
    assert client.start_fight(name, duel()).receipt["encounter"] == name


def test_a_deletion_whose_reply_is_lost_succeeds_but_one_of_nothing_does_not(client, proxy, name):
    client.create_group(name)
    proxy.will(cut_after)
    client.delete_group(name)
    assert len(proxy.seen) == 2
    with pytest.raises(errors.NotFound):
        client.delete_group(name)


def test_a_key_rotation_that_may_have_happened_is_not_repeated(client, proxy):
    before = client.list_keys()
    proxy.will(cut_after)
    with pytest.raises(Unreachable):
        client.rotate_keys()
    assert len(client.list_keys()) == len(before) + 1


@pytest.mark.parametrize("fault", ["cut before", "store unavailable", "bad gateway"])
@pytest.mark.parametrize(
    "unsafe",
    [("rotate_keys",), ("issue_service_token", "consumer"), ("release_deliveries", "g", ["0-1-0"])],
    ids=lambda call: call[0],
)
def test_what_is_unsafe_to_repeat_is_sent_once(client, proxy, unsafe, fault):
    proxy.will(FAULTS[fault])
    with pytest.raises((Unreachable, errors.StoreUnavailable)):
        getattr(client, unsafe[0])(*unsafe[1:])
    assert len(proxy.seen) == 1


def test_anything_is_repeated_once_it_is_known_not_to_have_happened(client, proxy):
    before = client.list_keys()
    proxy.will(FAULTS["rate limited"])
    assert len(client.rotate_keys()) == len(before) + 1


def test_a_refusal_is_not_retried(fight, proxy):
    with pytest.raises(errors.Invalid, match="grapple"):
        fight.act("ana", "grappel", target="bo")
    assert len(proxy.seen) == 1


def test_retry_after_is_waited_for(client, proxy):
    proxy.will(refusing(errors.RateLimited, "Retry-After: 1\r\n"))
    client.check_health()
    first, second = proxy.seen
    assert second.at - first.at >= 1


def test_a_retry_after_beyond_the_clients_patience_is_not_waited_for(client, proxy):
    proxy.will(refusing(errors.RateLimited, "Retry-After: 3600\r\n"))
    with pytest.raises(errors.RateLimited):
        client.check_health()


def test_a_token_past_its_real_rate_is_only_slowed(connect):
    with serving(api_key=KEY, rate_limit=1) as api:
        direct = api.fight("alley", duel())
        fight = connect(api.url, api.token("gm", "alley")).fight("alley")
        for _ in range(6):
            fight.send(PASS)
        assert commands(direct.events()) == [PASS | {"nonce": ANY}] * 6


def test_giving_up_names_the_key_with_which_to_go_on(connect, direct, proxy):
    fight = connect(proxy.url, KEY, retry_seconds=0.2).fight(direct.id)
    proxy.usually = cut_after
    with pytest.raises(Unreachable) as caught:
        fight.send(PASS)
    assert set(keys(proxy)) == {caught.value.idempotency_key}
    events = direct.send(PASS, caught.value.idempotency_key)["events"]
    assert commands(events) == commands(direct.events()) == [PASS | {"nonce": ANY}]


def test_an_unconfirmed_command_is_not_reported_as_merely_rate_limited(connect, direct, proxy):
    proxy.will(FAULTS["store unavailable"])
    proxy.usually = FAULTS["rate limited"]
    with pytest.raises(errors.StoreUnavailable) as caught:
        connect(proxy.url, KEY, retry_seconds=0.2).send_command(direct.id, PASS, key="mine")
    assert caught.value.idempotency_key == "mine"


def test_a_refusal_after_an_unconfirmed_attempt_says_so(fight, proxy):
    proxy.will(cut_after, refusing(errors.Unauthorized))
    with pytest.raises(errors.Unauthorized, match="earlier attempt was not confirmed"):
        fight.send(PASS)


def test_pauses_grow_up_to_a_ceiling_and_fill_no_more_than_the_time_allowed(monkeypatch):
    pauses = []
    monkeypatch.setattr(failures, "time", SimpleNamespace(monotonic=lambda: sum(pauses)))
    patience, setback = failures.Patience(16, True), failures.Setback(Unreachable(""), acted=True)
    while (pause := patience.pause_after(setback)) is not None:
        pauses.append(pause)
    assert pauses[0] <= 0.05 and 1 <= max(pauses) <= 2
    assert sum(pauses) == pytest.approx(16)


def test_with_no_service_the_error_says_how_to_start_one(connect):
    url = f"http://127.0.0.1:{free_port()}"
    with pytest.raises(Unreachable, match=f"{url}.*tussle serve"):
        connect(url, retry_seconds=0).check_health()


def test_a_command_waits_for_a_redis_that_was_killed(connect, own_redis):
    with serving(own_redis.url) as api:
        fight = connect(api.url, "").start_fight("alley", duel())
        own_redis.kill()
        revival = threading.Timer(0.3, own_redis.start)
        revival.start()
        fight.send(PASS)
        revival.join()
        assert commands(fight.events()) == [PASS | {"nonce": ANY}]


def test_commands_and_streams_go_on_across_a_service_that_is_killed(connect, own_redis):
    with ServiceProcess("--redis", own_redis.url) as process:
        client = connect(process.url, process.key, retry_seconds=60)
        fight = client.start_fight("alley", duel())
        stream, feed = fight.follow(), client.follow_feed()
        streamed, fed = [next(stream)], next(feed)["events"]
        crash = threading.Thread(target=lambda: (process.kill(), process.start()))
        sent = [PASS | {"nonce": str(n)} for n in range(40)] + [{"action": "end", "nonce": "40"}]
        for command in sent:
            if command is sent[20]:
                crash.start()
            fight.send(command)
        crash.join()
        while fed[-1]["type"] != "ended":
            fed += next(feed)["events"]
        assert commands(fight.events()) == sent
        assert [*streamed, *stream] == fed == fight.events()
