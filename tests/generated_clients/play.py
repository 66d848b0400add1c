"""Plays a fight of each ruleset with the generated Python client, which is all that it imports.

Usage: python play.py URL KEY SETUPS, where SETUPS is a list in JSON.
"""

import json
import sys
from random import Random

from generated import AuthenticatedClient, models
from generated.api.default import (
    create_encounter,
    describe_ruleset,
    issue_encounter_token,
    list_options,
    read_events,
    read_feed,
    read_result,
    read_timeline,
    send_command,
    verify_receipts,
)

url, key, setups = sys.argv[1:]
master = AuthenticatedClient(url, key, raise_on_unexpected_status=True)


def play(id, setup):
    created = create_encounter.sync(id, client=master, body=setup)
    assert isinstance(created, models.CreationReply), created
    random = Random(0)
    for n in range(60):
        options = list_options.sync(id, client=master, odds=True).options
        command = random.choice(options).command if options else models.Command("end_round")
        reply = send_command.sync(id, client=master, body=command, idempotency_key=str(n))
        assert isinstance(reply.events[0], models.CommandEvent), reply

    role = models.EncounterTokenRequestRole.SPECTATOR
    issued = issue_encounter_token.sync(id, client=master, body=models.EncounterTokenRequest(role))
    for client in (master, AuthenticatedClient(url, issued.token)):
        events = read_events.sync(id, client=client).events
        sent = client.get_httpx_client().get(f"/v1/encounters/{id}/events").json()["events"]
        assert [event.to_dict() for event in events] == sent

    reply = send_command.sync(id, client=master, body=models.Command("end"))
    assert isinstance(reply.events[-1].data, models.EndedData)
    refusal = send_command.sync(id, client=master, body=models.Command("end"))
    assert refusal.code is models.ErrorCode.ENDED
    assert refusal.reason == "fight_over"
    lines = read_timeline.sync(id, client=master).lines
    sent = master.get_httpx_client().get(f"/v1/encounters/{id}/timeline").json()["lines"]
    assert [line.to_dict() for line in lines] == sent
    assert isinstance(lines[0].params["everyone"][0], models.MessageDocument)
    ruleset = describe_ruleset.sync(setup.ruleset, client=master)
    assert all(line.key in ruleset.templates for line in lines)
    proof = models.VerificationRequest([reply.receipt])
    assert verify_receipts.sync(id, client=master, body=proof).ok
    return read_result.sync(id, client=master)


sheet = models.Sheet3D6(st=12, dx=13, ht=11)
pair = [models.CombatantSetup3D6(id, sheet) for id in ("ana", "bo")]
result = play("python", models.Setup3D6("3d6", pair))

content = {
    "statuses": {"blessed": {"turns": 3, "each_turn": [{"heal": 1}], "modifiers": {"attack": 2}}},
    "actions": {"pray": {"then": [{"heal": "1d6"}, {"apply": "blessed"}]}},
}
veteran = models.CombatantSetup3D6("ana", sheet, carry=result.combatants["ana"].carry)
newcomers = [models.CombatantSetup3D6(id, sheet) for id in ("cy", "di")]
play(
    "sequel",
    models.Setup3D6("3d6", [veteran, *newcomers], content=models.Content.from_dict(content)),
)

kinds = {"3d6": models.Setup3D6, "d20": models.SetupD20, "opposed": models.SetupOpposed}
for setup in json.loads(setups):
    play(f"python-{setup['ruleset']}", kinds[setup["ruleset"]].from_dict(setup))
assert read_feed.sync(client=master).events
