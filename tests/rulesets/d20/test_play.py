"""What scenarios cannot say: options, odds, explanations, initiative and the autopilot."""

from itertools import product
from random import Random

import pytest

from tests.random_fights import new_fight, random_setup, steps
from tussle import Fight, limits
from tussle.errors import NotAllowed
from tussle.events.commands import Command
from tussle.rulesets.d20 import tactics
from tussle.statemachine import registry
from tussle.statemachine.deciding.decide import objection
from tussle.statemachine.kernel import grid
from tussle.statemachine.questions.options import legal_commands
from tussle.statemachine.toolkit import turns

RULES = registry.find("d20")
PLAIN = {"level": 6, "attacks": 6, "hp": 30}
SWORD = {"id": "sword", "damage": "1d8", "kind": "edged"}


def duel(ana=None, bo=None, rolls=None, turns="free"):
    combatants = [
        {"id": "ana", "sheet": PLAIN | (ana or {})},
        {"id": "bo", "sheet": PLAIN | (bo or {})},
    ]
    setup = {"ruleset": "d20", "combatants": combatants, "options": {"turns": turns}}
    return Fight(setup | {"rolls": rolls}, seed=1)


def odds(fight, actor, **fields):
    options = fight.options(actor, odds=True)
    return next(o["odds"] for o in options if fields.items() <= o["command"].items())["fraction"]


def test_initiative_is_a_d20_with_its_bonus_and_is_rolled_again_each_round():
    rolls = {"ana.initiative": 10, "bo.initiative": 8}
    fight = duel(bo={"bonuses": {"initiative": 3}}, rolls=rolls, turns="ordered")
    assert fight.state["order"] == ["bo", "ana"]
    fight.send({"action": "end_round", "rolls": rolls | {"bo.initiative": 6}})
    assert fight.state["order"] == ["ana", "bo"]


def test_the_odds_of_an_attack_and_of_a_defence_are_those_of_the_die():
    fight = duel({"actions": {"paralysis": 1}, "bonuses": {"strike": 2}}, {"bonuses": {"dodge": 1}})
    assert odds(fight, "ana", action="strike") == "9/10"
    assert odds(fight, "ana", action="paralysis") == "7/20"
    fight.act("ana", "strike", target="bo", rolls={"ana.attack": 10})
    assert odds(fight, "bo", action="dodge") == "9/20"
    assert odds(fight, "bo", action="simultaneous_attack") == "4/5"


def test_a_parry_that_must_fail_says_so_in_its_odds_and_the_autopilot_shuns_it():
    fight = duel({"actions": {"disarm": 1}}, {"weapons": [SWORD]})
    fight.act("ana", "disarm", target="bo", item="sword", rolls={"ana.attack": 10})
    assert odds(fight, "bo", action="parry", part="arm") == "1/2"
    assert odds(fight, "bo", action="parry", weapon="sword") == "0/1"
    state = fight.record.state
    parries = [option for option in legal_commands(state) if option.action == "parry"]
    assert [o.part for o in parries if tactics.appeal(state, state.who("bo"), o) > 0] == ["arm"]


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("parry", "needs a weapon to parry the sword"),
        ("somersault", "does not know Somersault"),
        ("roll_with_impact", "is a deflection"),
        ("grab", "only catches a thrown weapon or an arrow"),
    ],
)
def test_an_answer_that_is_not_offered_is_explained(answer, said):
    fight = duel({"weapons": [SWORD]}, {"actions": {"roll_with_impact": 1}})
    fight.act("ana", "strike", target="bo", weapon="sword", rolls={"ana.attack": 10})
    with pytest.raises(NotAllowed, match=said):
        fight.act("bo", answer)


def test_every_answer_at_every_prompt_is_accepted_or_explained():
    prompts = 0
    for seed in range(6):
        fight, random = new_fight("d20", seed)
        for state in steps(fight, random, 40):
            if prompt := state.pending:
                prompts += 1
                for name in set(RULES.answers) - {option.action for option in prompt.options}:
                    with pytest.raises(NotAllowed) as error:
                        fight.record.play(Command(name, prompt.actor), state.at)
                    assert "is not an answer here" not in error.value.detail
    assert prompts > 20


@pytest.mark.parametrize("seed", range(1000, 1020))
def test_holds_items_and_counts_stay_consistent(seed):
    fight, random = new_fight("d20", seed)

    def weapons(state):
        borne = [i for who in state.combatants.values() for i in (*who.holding, *who.carrying)]
        everything = (*borne, *(item for item, _ in state.ground))
        return sorted((item.owner, item.id) for item in everything if item.id != "caught_arrow")

    at_first = weapons(fight.record.state)
    for state in steps(fight, random, 80, meddling=0.05):
        assert weapons(state) == at_first
        for hold in state.holds():
            holder, held = state.who(hold.holder), state.who(hold.held)
            assert grid.apart(holder, held) <= (hold.state == "entangled")
            assert hold.part != "weapon" or held.in_hand(hold.using)
            if hold.state in ("held", "locked", "crushed"):
                assert all(own.mutual for own in held.grips)
        for who in state.combatants.values():
            assert "stunned_rounds" not in who.marks or who.awareness == "stunned"
            assert "unconscious_rounds" not in who.marks or who.awareness == "unconscious"
            assert "paralyzed_actions" not in who.marks or who.mobility == "paralyzed"
            assert "choke_count" not in who.marks or any(h.state == "choked" for h in who.grips)


def attempts(state, who, action):
    """Every target with every technique, weapon, part or item, whether or not it is legal."""
    for target in state.others(who):
        aim = {"target": target.id} if action.needs == ("target",) else {"targets": (target.id,)}
        values = {
            "attack": RULES.vocabulary["attack"],
            "weapon": [item.id for item in who.holding],
            "part": RULES.vocabulary["part"],
            "item": [item.id for item in target.holding],
        }
        yield Command(action.name, **aim)
        for field in set(values) & set(action.takes):
            yield from (Command(action.name, **aim, **{field: value}) for value in values[field])


@pytest.mark.parametrize(("seed", "size"), [*product(range(4), [3, 6]), (0, 40), (1, 40)])
def test_each_action_is_offered_against_each_target_that_it_can_be_used_on(seed, size):
    fight, random = new_fight("d20", seed, size, turns="ordered")
    aimed = [
        action for action in RULES.by_name.values() if action.needs in (("target",), ("targets",))
    ]
    checked = 0
    for state in steps(fight, random, 40 if size < 10 else 12):
        if state.pending or not state.turn:
            continue
        who = state.who(state.turn)
        assert turns.inability(RULES, who) is None
        offered = {(o.action, o.target or o.targets) for o in legal_commands(state)}
        assert ("pass", None) in offered
        for action in aimed:
            for tried in attempts(state, who, action):
                if objection(state, who, action, tried) is None:
                    checked += 1
                    assert (tried.action, tried.target or tried.targets) in offered
    assert checked


def test_a_crowd_adds_one_option_for_each_action_and_target(monkeypatch):
    monkeypatch.setattr(limits, "MENU_TARGETS", 120)

    def count(size):
        sheet = PLAIN | {"advanced_attacks": ["snap_kick"], "actions": {"knockout": 1}}
        combatants = [{"id": f"c{n}", "sheet": sheet} for n in range(size)]
        fight = Fight({"ruleset": "d20", "combatants": combatants, "options": {"turns": "free"}})
        return len(fight.options("c0"))

    assert count(120) - count(20) == 100 * len(["strike", "grab"])


def test_at_most_four_friends_are_asked_to_parry():
    friends = [{"id": f"f{n}", "team": "blue", "sheet": PLAIN} for n in range(7)]
    combatants = [{"id": "ana", "sheet": PLAIN}, *friends]
    fight = Fight({"ruleset": "d20", "combatants": combatants, "options": {"turns": "free"}})
    fight.act("ana", "strike", target="f0", rolls={"ana.attack": 12})
    asked = []
    while prompt := fight.state["pending"]:
        asked.append(prompt["actor"])
        fight.act(prompt["actor"], "decline")
    assert asked == ["f0", "f1", "f2", "f3", "f4"]


@pytest.mark.parametrize("seed", range(12))
def test_autopilots_finish_their_fight(seed):
    setup = random_setup("d20", Random(seed), 2 + seed % 3, turns="ordered", end_when="last_team")
    for combatant in setup["combatants"]:
        combatant["autopilot"] = True
    assert Fight(setup, seed=seed).state["status"] == "ended"


def test_the_autopilot_keeps_up_a_choke_and_prefers_a_free_defence():
    fight = duel({"actions": {"choke": 1}}, {"actions": {"automatic_parry": 1}})
    fight.act("ana", "choke", target="bo", rolls={"ana.attack": 12})

    def favourite(id):
        state = fight.record.state
        options = legal_commands(state, id)
        return max(options, key=lambda o: tactics.appeal(state, state.who(id), o) or 0).action

    assert favourite("bo") == "automatic_parry"
    fight.act("bo", "decline")
    assert favourite("ana") == "maintain"
