"""A command that comes twice is played once, and an answer that comes late answers nothing else."""

import pytest

from tests.services import KEY, checked
from tests.setups import DECLINE, GRAPPLE, PASS, duel
from tussle.client import Client
from tussle.errors import Invalid, KeyReused, StaleVersion

BO_PASSES = PASS | {"actor": "bo"}


def commands(fight):
    return sum(event["type"] == "command" for event in fight.events())


def test_the_same_body_and_nonce_are_played_once(api):
    fight, command = api.fight("alley", duel()), GRAPPLE | {"nonce": "n"}
    first = fight.send(command)
    fight.send(DECLINE)
    assert fight.send(command) == first
    with Client(api.url, KEY) as client:
        assert client.send_command("alley", command) == first
    assert commands(fight) == 2


@pytest.mark.parametrize("backend", ["redis"])
class TestOnRedis:
    def test_two_players_may_choose_the_same_nonce_also_through_one_backend(self, api):
        fight = api.fight("alley", duel())
        for command in (PASS, BO_PASSES):
            fight.send(command | {"nonce": "1"})
            fight.seen_by("player", command["actor"]).send(command | {"nonce": "1"})
        assert commands(fight) == 4

    def test_a_fixed_nonce_is_refused_on_another_body_unless_there_is_a_key(self, api):
        fight = api.fight("alley", duel())
        fight.send(PASS | {"nonce": "1"})
        with pytest.raises(KeyReused, match="nonce"):
            fight.send(GRAPPLE | {"nonce": "1"})
        assert commands(fight) == 1
        fight.send(PASS | {"nonce": "1"}, key="1")
        fight.send(GRAPPLE | {"nonce": "1"}, key="2")
        assert commands(fight) == 3

    def test_an_empty_nonce_is_no_key_and_a_refusal_uses_up_none(self, api):
        fight = api.fight("alley", duel())
        assert fight.post(DECLINE | {"nonce": "n"}).is_error
        for nonce in ("", "", "n"):
            fight.send(BO_PASSES | {"nonce": nonce})
        assert commands(fight) == 3

    def test_under_a_clock_a_players_answer_must_name_its_prompt(self, api):
        fight = api.fight("alley", duel(prompt_seconds=600))
        bo = fight.seen_by("player", "bo")
        missed = fight.send(GRAPPLE)["state"]["pending"]["id"]
        # The game master need not name it.
        fight.send({"actor": "bo", "action": "dodge", "rolls": {"bo.defense": 7}})
        open_now = fight.send(GRAPPLE)["state"]["pending"]["id"]

        with pytest.raises(Invalid, match="must name its `prompt`"):
            bo.send(DECLINE)
        assert checked(bo.post(DECLINE, tail="/checks"))["reason"] == "prompt_unnamed"
        with pytest.raises(StaleVersion):
            bo.send(DECLINE | {"prompt": missed})
        assert bo.post(BO_PASSES).json()["code"] == "awaiting_answer"
        assert fight.state["pending"]["id"] == open_now
        assert bo.send(bo.options()[-1])["state"]["pending"] is None

    def test_without_a_clock_for_prompts_it_need_not(self, api):
        fight = api.fight("alley", duel())
        fight.send(GRAPPLE)
        assert fight.seen_by("player", "bo").send(DECLINE)["state"]["pending"] is None
