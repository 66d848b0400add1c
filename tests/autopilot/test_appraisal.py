"""A game's own action is judged by what it does."""

import pytest

from tests.autopilot.asking import actions, choices, each_level, each_ruleset, fight_of, fighter

HURT = {"pools": {"hp": 2}}
STATUSES = {
    "poisoned": {"turns": 4, "each_turn": [{"damage": 3, "direct": True}]},
    "mending": {"turns": 4, "each_turn": [{"heal": 3}]},
    "blessed": {"turns": 4, "modifiers": {"attack": 6, "contest": 6, "damage": 6}},
    "cursed": {"turns": 4, "modifiers": {"attack": -9, "contest": -9}},
    "tattooed": {},
    "focused": {},
}


def with_action(action, **more):
    """Only those who know `deed` can do it."""
    return {"statuses": STATUSES, "actions": {"deed": action | {"learned": True}, **more}}


def three(ruleset, action, cy=(), bo=(), ana=()):
    return fight_of(
        ruleset,
        fighter("ana", (0, 0), knows=["deed"], **dict(ana)),
        fighter("bo", (1, 0), **dict(bo)),
        fighter("cy", (0, 1), team="ana", **dict(cy)),
        content=with_action(action),
    )


def targets(fight, level="plain"):
    return {c.target for c in choices(fight, level=level) if c.action == "deed"}


@each_ruleset
@each_level
def test_a_ranged_heal_is_for_a_friend_who_is_hurt(ruleset, level):
    heal, hurt = {"range": 5, "then": [{"heal": 30}]}, {"carry": HURT}
    unarmed = {"ruleset": ruleset, "sheet": {"weapons": []}}
    assert targets(three(ruleset, heal, hurt, hurt | unarmed, unarmed), level) == {"cy"}
    assert targets(three(ruleset, heal, (), hurt, unarmed), level) == set()


@each_ruleset
@pytest.mark.parametrize(
    ("step", "whom"),
    [
        ({"damage": 6}, "bo"),
        ({"apply": "poisoned"}, "bo"),
        ({"apply": "cursed"}, "bo"),
        ({"apply": "stunned", "turns": 3}, "bo"),
        ({"apply": "blessed"}, "cy"),
    ],
    ids=str,
)
def test_what_harms_goes_to_enemies_and_what_helps_to_friends(ruleset, step, whom):
    assert targets(three(ruleset, {"range": 5, "then": [step]})) == {whom}


@each_ruleset
def test_a_cure_goes_to_the_friend_who_has_the_ill_and_not_to_the_enemy(ruleset):
    cure, ill = (
        {"range": 5, "then": [{"clear": "poisoned"}]},
        {"carry": {"conditions": ["poisoned"]}},
    )
    assert targets(three(ruleset, cure, ill, ill)) == {"cy"}
    assert targets(three(ruleset, cure, (), ill)) == set()


@each_ruleset
def test_a_status_is_not_given_to_someone_who_has_it(ruleset):
    poison = {"range": 5, "then": [{"apply": "poisoned"}]}
    assert targets(three(ruleset, poison, (), {"carry": {"conditions": ["poisoned"]}})) == set()


@each_ruleset
@each_level
@pytest.mark.parametrize(
    "action",
    [
        {"cost": 0},
        {"cost": 0, "then": [{"apply": "tattooed"}]},
        {"cost": 0, "then": [{"heal": 5}]},
        {"then": [{"damage": 3}]},
        {"then": [{"apply": "cursed"}]},
        {"like": "strike", "instead": [{"apply": "blessed"}]},
    ],
    ids=str,
)
def test_what_does_no_good_is_never_done(ruleset, level, action):
    ana, bo = fighter("ana", (0, 0), knows=["deed"]), fighter("bo", (1, 0))
    assert "deed" not in actions(
        fight_of(ruleset, ana, bo, content=with_action(action)), level=level
    )


@each_ruleset
def test_what_is_free_and_does_good_nearly_always_comes_first(ruleset):
    chosen = choices(three(ruleset, {"cost": 0, "then": [{"apply": "blessed"}]}))
    assert sum(command.action == "deed" for command in chosen) > 0.8 * len(chosen)


@each_ruleset
def test_a_status_that_does_nothing_is_worth_the_action_that_it_allows(ruleset):
    blast = {"range": 5, "needs": {"self": ["focused"]}, "then": [{"damage": 7}]}
    content = with_action({"then": [{"apply": "focused"}]}, blast=blast)
    ana, bo = fighter("ana", (0, 0), knows=["deed"]), fighter("bo", (1, 0))
    assert "deed" in actions(fight_of(ruleset, ana, bo, content=content))


@each_ruleset
@each_level
def test_the_one_good_action_at_the_end_of_a_large_library_is_found(ruleset, level):
    library = {f"dud_{n}": {"range": 5, "then": [{"apply": "tattooed"}]} for n in range(120)}
    library["doom"] = {"range": 5, "then": [{"damage": 100}]}
    fight = fight_of(ruleset, content={"statuses": STATUSES, "actions": library})
    own = actions(fight, level=level) & set(library)
    assert own == {"doom"}
