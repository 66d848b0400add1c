from random import Random

import pytest

from tests.simulation.fighters import SHEETS, SWORD, scenario
from tussle import Fight
from tussle.events.commands import Command
from tussle.rulesets.d20 import tactics
from tussle.statemachine import autopilot
from tussle.statemachine.autopilot import Notebook, choose, search, trials
from tussle.statemachine.autopilot.decision import Decision
from tussle.statemachine.autopilot.duels import duel_of, on_the_line
from tussle.statemachine.autopilot.foresight import by_foresight
from tussle.statemachine.deciding.decide import perform
from tussle.statemachine.kernel import grid
from tussle.statemachine.kernel.overlay import rules_of
from tussle.statemachine.questions.options import legal_commands

CONTENT = {
    "statuses": {"poisoned": {"turns": 4, "each_turn": [{"damage": 2}]}},
    "actions": {
        "drink": {"uses": "potion", "then": [{"heal": 6}]},
        "sting": {"like": "strike", "uses": "venom", "then": [{"apply": "poisoned"}]},
        "bleed": {"learned": True, "then": [{"damage": 3}]},
        "tend": {"learned": True, "range": 1, "then": [{"heal": 6}]},
    },
}
ARCHER = {"weapons": [{"id": "bow", "damage": "1d", "type": "impaling", "skill": 13, "range": 50}]}
SECRETS = {
    "3d6": {
        "dx": 18,
        "armor": [{"dr": 30, "parts": ["torso"]}],
        "weapons": [SWORD | {"damage": "9d"}, {"id": "dirk", "damage": "1d", "in_hand": False}],
    },
    "d20": {
        "bonuses": {"parry": 30},
        "weapons": [{"id": "axe", "damage": "9d6"}, {"id": "dirk", "damage": "d4", "stowed": True}],
    },
    "opposed": {"skills": {"reflex": "9d6"}, "weapons": [{"id": "staff", "damage": "9d6"}]},
}


def duel(ruleset, ana=(), bo=(), *more, seed=1):
    everyone = {"id": "ana", **dict(ana)}, {"id": "bo", **dict(bo)}, *more
    return Fight(scenario(ruleset, *everyone, turns="free") | {"content": CONTENT}, seed=seed)


def best(fight, notebook=None):
    state = fight.record.state
    decision = Decision(state, state.who("ana"), Random(1), notebook or Notebook())
    option = by_foresight(decision, legal_commands(state, "ana"))
    assert option is not None
    return option


@pytest.mark.parametrize("ruleset", SHEETS)
def test_neither_an_enemys_secrets_nor_the_seed_reach_the_picture_or_the_choice(ruleset):
    secrets = {"sheet": SHEETS[ruleset] | SECRETS[ruleset], "knows": ["bleed"]}
    fights = (
        duel(ruleset),
        duel(ruleset, (), secrets | {"carry": {"supplies": {"potion": 3}}}, seed=2),
    )
    notebook, pictures = Notebook(), []
    for turns, fight in enumerate(fights, 1):
        fight.send(
            {"action": "set_condition", "target": "bo", "condition": "poisoned", "turns": turns}
        )
        state = fight.record.state
        state.who("bo").marks = {"plans": turns}
        pictures.append(notebook.situation(duel_of(state, state.who("ana"), state.who("bo"))))
    assert pictures[0] is pictures[1]
    assert best(fights[0]) == best(fights[1])


@pytest.mark.parametrize(("ruleset", "roll"), [("3d6", 10), ("d20", 12)])
def test_an_attackers_secrets_change_no_answer(ruleset, roll):
    answers = []
    for sheet in SHEETS[ruleset], SHEETS[ruleset] | SECRETS[ruleset]:
        fight = duel(ruleset, (), {"sheet": sheet})
        weapon = sheet["weapons"][0]["id"]
        fight.act("bo", "strike", target="ana", weapon=weapon, rolls={"bo.attack": roll})
        answers.append(best(fight))
    assert answers[0] == answers[1]
    assert answers[0].action != "decline"


def test_a_sheathed_sword_is_drawn():
    sheet = SHEETS["3d6"] | {"weapons": [SWORD | {"in_hand": False}]}
    assert best(duel("3d6", {"sheet": sheet})).item == "sword"


def test_a_wrestler_goes_for_the_neck_though_the_hold_itself_hurts_nobody():
    wrestler = {"st": 14, "dx": 10, "ht": 12, "skills": {"wrestling": 17}}
    chosen = best(duel("3d6", {"sheet": wrestler}))
    assert (chosen.action, chosen.part) == ("grapple", "neck")


@pytest.mark.parametrize(("hp", "action"), [(8, "strike"), (2, "drink")])
def test_a_potion_is_kept_until_it_is_needed(hp, action):
    carry = {"pools": {"hp": hp}, "supplies": {"potion": 1}}
    assert best(duel("opposed", {"carry": carry, "knows": ["bleed"]})).action == action


@pytest.mark.parametrize(("conditions", "action"), [([], "sting"), (["poisoned"], "strike")])
def test_venom_is_not_wasted_on_the_poisoned(conditions, action):
    ana, bo = {"carry": {"supplies": {"venom": 1}}}, {"carry": {"conditions": conditions}}
    assert best(duel("opposed", ana, bo)).action == action


def test_a_healer_tends_a_friend_and_not_an_enemy():
    hurt = {"carry": {"pools": {"hp": 1}}}
    healer, friend = {"knows": ["tend"], "sheet": {"health": 8}}, {"id": "cy", "team": "ana"}
    chosen = best(duel("opposed", healer, hurt, friend | hurt))
    assert (chosen.action, chosen.target) == ("tend", "cy")


@pytest.mark.parametrize("level", ["dim", "plain", "sharp"])
def test_what_a_ruleset_gives_no_appeal_is_never_chosen(level, monkeypatch):
    state = duel("opposed").record.state
    shuns_strikes = lambda state, who, command: 0 if command.action == "strike" else 5  # noqa: E731
    monkeypatch.setattr(rules_of(state), "appeal", shuns_strikes, raising=False)
    options, notebook = legal_commands(state, "ana"), Notebook()
    chosen = {choose(state, options, Random(n), level, notebook).action for n in range(30)}
    assert "strike" not in chosen


def test_a_ruleset_with_no_playbook_is_looked_ahead_in_too(monkeypatch):
    fight = duel("opposed")
    monkeypatch.setattr(rules_of(fight.record.state), "playbook", None, raising=False)
    assert best(fight).weapon == "staff"


def test_the_dim_take_the_best_attack_less_often():
    state = duel("opposed").record.state
    options = legal_commands(state, "ana")
    dim, plain = (
        sum(choose(state, options, Random(n), level).weapon == "staff" for n in range(100))
        for level in ("dim", "plain")
    )
    assert 30 < dim < plain - 15


def test_a_crowd_is_played_by_habit(monkeypatch):
    monkeypatch.delattr(autopilot, "by_foresight")
    state = duel("opposed", (), (), *({"id": f"c{n}"} for n in range(autopilot.CROWD))).record.state
    options = legal_commands(state, "ana")
    assert choose(state, options, Random(1), "sharp") == choose(state, options, Random(1))


def test_a_search_that_runs_out_of_work_still_takes_its_best_attack(monkeypatch):
    monkeypatch.setattr(search, "_WORK", 0)
    assert best(duel("opposed")).weapon == "staff"


def test_the_trials_of_a_strike_have_its_odds_and_its_mean_damage():
    """The staff's 1d10 beats a guessed reflex of 1d8 in 44 throws of 80, for 1d8."""
    fight = duel("opposed")
    state = fight.record.state
    pictured = duel_of(state, state.who("ana"), state.who("bo"))
    strike = on_the_line(best(fight), state.who("ana"), state.who("bo"))
    played = list(trials.trials(pictured, strike, perform, trials.Story()))
    lost = sum(each.likelihood * (8 - each.scene.state.who("1").pools["hp"]) for each in played)
    assert (sum(each.likelihood for each in played), lost) == pytest.approx((1, 44 / 80 * 4.5))


@pytest.mark.parametrize(("forbids", "defends"), [([], True), (["automatic_parry"], False)])
def test_a_trial_gives_no_answer_that_a_status_forbids(forbids, defends):
    bo = {"id": "bo", "carry": {"conditions": ["numb"]}}
    content = {"statuses": {"numb": {"forbids": forbids}}}
    setup = scenario("d20", {"id": "ana"}, bo, turns="free") | {"content": content}
    state = Fight(setup, seed=1).record.state
    pictured = duel_of(state, state.who("ana"), state.who("bo"))
    played = trials.trials(pictured, Command("strike", "0", target="1"), perform, trials.Story())
    spared = sum(
        t.likelihood for t in played if t.scene.state.who("1").pools == pictured.who("1").pools
    )
    # A strike misses on at most 4 faces of 20. Only a defence can spare Bo more often.
    assert (spared > 4 / 20) == defends


def chase(ana, bo, stride):
    """Bo has come up to Ana in one move of `stride` yards."""
    sheet = SHEETS["3d6"]
    fight = duel(
        "3d6",
        {"sheet": sheet | {"move": 7} | ana},
        {"sheet": sheet | {"move": 9} | bo, "position": [stride + 1, 0]},
    )
    fight.act("bo", "move", to=[1, 0])
    return fight


def test_an_archer_backs_away_from_an_enemy_who_has_shown_less_speed():
    chosen = best(chase(ARCHER, {}, stride=4))
    assert (chosen.action, grid.distance(chosen.to, (1, 0))) == ("move", 8)


@pytest.mark.parametrize(
    ("ana", "bo", "stride"),
    [(ARCHER, {}, 7), (ARCHER, {"attacks": 2}, 4), ({}, {}, 4)],
    ids=["as fast", "two moves a round", "nothing to shoot with"],
)
def test_nobody_backs_away_unless_it_wins_a_shot(ana, bo, stride):
    assert best(chase(ana, bo, stride)).action == "strike"


@pytest.mark.parametrize("gap", [8, 9])
def test_an_archer_whom_nobody_can_reach_neither_walks_nor_charges_in(gap):
    assert (
        best(
            duel("3d6", {"sheet": SHEETS["3d6"] | ARCHER | {"move": 7}}, {"position": [gap, 0]})
        ).weapon
        == "bow"
    )


def test_an_archer_does_not_run_from_an_enemy_who_has_stayed_put():
    archer = {"sheet": SHEETS["3d6"] | ARCHER}
    assert best(duel("3d6", archer, archer | {"position": [5, 0]})).weapon == "bow"


def test_being_knocked_back_shows_no_speed():
    shover = {"id": "ana", "sheet": SHEETS["3d6"] | {"st": 30}}
    fight = Fight(scenario("3d6", shover, {"id": "bo"}, order=["ana", "bo"]), seed=1)
    fight.act("ana", "shove", target="bo", rolls={"ana.attack": 3})
    bo = fight.record.state.who("bo")
    assert grid.distance(bo.position, (0, 0)) > 1
    assert bo.stride == 0


def test_the_round_of_a_retreat_makes_no_new_picture():
    fight, notebook = duel("3d6", (), {"position": [1, 0]}), Notebook()
    fight.act("bo", "strike", target="ana", weapon="sword", rolls={"bo.attack": 10})
    fight.act("ana", "retreat_dodge", rolls={"ana.defense": 3})
    states = fight.record.state, duel("3d6", (), {"position": [2, 0]}).record.state
    after, fresh = (notebook.situation(duel_of(s, s.who("ana"), s.who("bo"))) for s in states)
    assert after is fresh


BOUNCER = {
    "level": 6,
    "attacks": 4,
    "hp": 32,
    "ps": 20,
    "damage_bonus": 2,
    "weapons": [],
    "bonuses": {"strike": 2, "parry": 2, "throw": 3},
    "actions": {"throw": 1, "hold": 1, "choke": 1, "automatic_parry": 1},
}


@pytest.mark.parametrize("parry", [2, 6])
def test_a_weak_blow_is_not_credited_with_the_choke_that_it_puts_off(parry, monkeypatch):
    """A throw does 4.5 and cannot be parried. A kick does 5.5, and a third or more are parried."""
    usual = tactics.stand_in
    monkeypatch.setattr(tactics, "stand_in", lambda *a: usual(*a) | {"bonuses": {"parry": parry}})
    bo = {"sheet": {"level": 6, "attacks": 4, "hp": 24, "sdc": 30}, "position": [1, 0]}
    assert best(duel("d20", {"sheet": BOUNCER}, bo)).action in ("throw", "choke")


def test_a_guard_that_lasts_one_turn_is_not_worth_an_attack():
    ana = {"sheet": BOUNCER | {"actions": {"automatic_parry": 1}}}
    bo = {"sheet": SHEETS["d20"] | {"hp": 42}, "position": [1, 0]}
    assert best(duel("d20", ana, bo)).action == "strike"


def test_a_wrestler_takes_the_bonus_of_a_retreat_since_a_step_is_free():
    wrestler = {"st": 14, "dx": 12, "ht": 12, "skills": {"wrestling": 14}}
    fight = duel("3d6", {"sheet": wrestler}, {"position": [1, 0]})
    fight.act("bo", "strike", target="ana", weapon="sword", rolls={"bo.attack": 10})
    assert best(fight).action.startswith("retreat")
