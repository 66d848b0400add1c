import json

import pytest
import yaml

from tussle import Fight
from tussle.errors import NotAllowed
from tussle.events.validation import parse
from tussle.scenarios.runner import play
from tussle.scenarios.scenario import STEP_FIELDS, Scenario

SETUP = """
ruleset: 3d6
options: {order: [ana, bo]}
combatants:
  - {id: ana, sheet: {st: 10, dx: 12, ht: 10}}
  - {id: bo, sheet: {st: 10, dx: 12, ht: 10}}
"""
GRAB = "actor: ana, action: grapple, target: bo, rolls: {ana.attack: 10, bo.defense: 6}"


def step_of(text):
    command = yaml.safe_load(f"{{{text}}}")
    own = {name: command.pop(name) for name in STEP_FIELDS if name in command}
    return own | {"command": command}


def failures(*steps, top="", create=Fight):
    """It makes the record itself, since the reader of files would refuse some of these."""
    setup = yaml.safe_load(SETUP) | (yaml.safe_load(top) or {})
    fields = {"title": "Test", "refused": setup.pop("refused", None), "setup": setup}
    scenario = parse(Scenario, fields | {"steps": list(map(step_of, steps))})
    return [(failure.step, failure.message) for failure in play(scenario, create)]


def test_a_scenario_that_goes_as_expected_has_no_failures():
    bo = "{hp: 10, position: [1, 0], is: [grappled], not: [prone], holding: []}"
    expect = f"{{turn: bo, pending: null, combatants: {{bo: {bo}}}, holds: [{{held: bo}}]}}"
    refused = "actor: ana, action: pass, refused: out_of_turn, expect: {round: 1}"
    assert failures(f"{GRAB}, never_offered: {{bo: [block]}}, expect: {expect}", refused) == []


@pytest.mark.parametrize(
    ("expect", "message"),
    [
        ("round: 2", "round should be 2, but is 1."),
        ("turn: null", 'turn should be null, but is "bo".'),
        ("winner: ana", 'winner should be "ana", but is null.'),
        ("pending: {actor: bo}", 'pending should be {"actor": "bo"}, but is null.'),
        ("combatants: {cy: {}}", "There is no combatant cy."),
        ("combatants: {bo: {hp: 0}}", "bo.hp should be 0, but is 10."),
        ("combatants: {bo: {sdc: 0}}", "bo.sdc should be 0, but is null."),
        ("combatants: {bo: {present: false}}", "bo.present should be false, but is true."),
        ("combatants: {bo: {position: [0, 0]}}", "bo.position should be [0, 0], but is [1, 0]."),
        ("combatants: {bo: {is: [prone]}}", "bo should be prone. Conditions: grappled."),
        ("combatants: {bo: {not: [grappled]}}", "bo should not be grappled. Conditions: grappled."),
        ("combatants: {bo: {conditions: []}}", 'bo.conditions should be [], but is ["grappled"].'),
        ("combatants: {bo: {holding: [axe]}}", 'bo.holding should be ["axe"], but is [].'),
        ("combatants: {bo: {marks: {shock: 1}}}", "bo.marks.shock should be 1, but is 0."),
        ("ground: [{item: axe}]", "ground should be"),
        ("holds: []", "holds should be []"),
        ("holds: [{holder: bo}]", "holds should be"),
        ("holds: [{held: bo}, {held: bo}]", "holds should be"),
    ],
)
def test_a_state_that_is_not_as_expected_fails_the_step(expect, message):
    [(step, found)] = failures(f"{GRAB}, expect: {{{expect}}}")
    assert step == 1 and found.startswith(message)


@pytest.mark.parametrize("holds", ["[{}, {holder: ana}]", "[{holder: ana}, {state: grappled}]"])
def test_holds_match_in_any_order_on_the_keys_given(holds):
    back = "actor: bo, action: grapple, target: ana, rolls: {bo.attack: 6}"
    assert failures(GRAB, f"{back}, expect: {{holds: {holds}}}") == []


@pytest.mark.parametrize(
    ("step", "message"),
    [
        ("actor: bo, action: pass", "Refused as out_of_turn: It is ana's turn"),
        ("actor: bo, action: pass, refused: invalid", "Refused as out_of_turn, not invalid:"),
        ("actor: ana, action: pass, refused: ended", "It should be refused as ended, but was acc"),
        ("actor: bo, action: pass, refused: out_of_turn, expect: {round: 9}", "round should be 9"),
        (GRAB + ", answers: {bo: [block]}", "bo was never offered block."),
        (GRAB + ", answers: {ana: [dodge]}", "ana was never offered dodge."),
        (GRAB + ", answers: {bo: [dodge, dodge]}", "bo was never offered dodge."),
        (GRAB + ", answers: {bo: [{action: parry, part: neck}]}", "bo was never offered {"),
        (GRAB + ", answers: {bo: [{action: dodge, rolls: {bo.defense: 2}}]}", "Refused as invalid"),
        (GRAB + ", never_offered: {bo: [dodge]}", "bo was offered dodge."),
    ],
)
def test_a_step_fails_when_a_refusal_or_a_prompt_is_not_as_written(step, message):
    [(number, found)] = failures(step)
    assert number == 1 and found.startswith(message)


def test_an_answer_is_given_and_prompts_without_one_are_declined():
    assert failures(GRAB + ", answers: {bo: [dodge]}, expect: {holds: []}") == []
    assert failures(GRAB + ", expect: {holds: [{holder: ana}]}") == []


def test_playing_stops_after_the_first_step_that_fails_and_lists_all_its_failures():
    wrong = "action: end_round, expect: {round: 9, turn: bo}"
    assert [step for step, _ in failures("action: end_round", wrong, wrong)] == [2, 2]


def test_a_refusal_that_changes_the_state_fails_the_step():
    class Careless(Fight):
        def send(self, command):
            super().send(command)
            raise NotAllowed("Too late.")

    assert failures("action: end_round, refused: not_allowed", create=Careless) == [
        (1, "The command was refused, but the state changed.")
    ]


@pytest.mark.parametrize(
    ("top", "message"),
    [
        ("{ruleset: none, refused: invalid}", None),
        ("{ruleset: none}", "Refused as invalid:"),
        ("{ruleset: none, refused: exists}", "Refused as invalid, not exists:"),
        ("{refused: invalid}", "Creation should be refused as invalid, but succeeded."),
    ],
)
def test_creation_must_be_refused_exactly_when_the_scenario_says_so(top, message):
    found = [(step, text[: len(message or "")]) for step, text in failures(top=top)]
    assert found == [(0, message)] * bool(message)


class Scripted:
    """Asks Bo once for each list of options, in documents that came through JSON."""

    def __init__(self, *prompts):
        self.prompts, self.sent = prompts, []

    def send(self, command):
        self.sent.append(command)

    @property
    def state(self):
        if not 0 < len(self.sent) <= len(self.prompts):
            return {"pending": None}
        options = [{"command": command} for command in self.prompts[len(self.sent) - 1]]
        return json.loads(json.dumps({"pending": {"id": "p", "actor": "bo", "options": options}}))


def test_an_answer_waits_for_the_first_prompt_that_offers_it():
    dodge, flip = {"action": "dodge"}, {"action": "flip", "to": (2, 0)}
    fight = Scripted([dodge], [dodge, flip], [dodge], [dodge])
    step = "action: x, answers: {bo: [{action: flip, to: [2, 0]}, dodge]}"
    assert failures(step, create=lambda _: fight) == []
    assert [sent["action"] for sent in fight.sent[1:]] == ["decline", "flip", "dodge", "decline"]
