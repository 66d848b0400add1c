"""Nothing crosses a closed ring of obstacles: no step, blow, hold, body or item."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from tests.random_fights import RULESETS, next_command, random_setup
from tussle import Fight
from tussle.errors import NotAllowed

SQUARES = [(x, y) for x in range(-3, 4) for y in range(-3, 4)]
# Each ring is the squares of one size, and what is smaller is inside it.
RINGS = {
    "diamond": (2, lambda x, y: abs(x) + abs(y)),
    "long diamond": (2, lambda x, y: max(abs(x) - 1, 0) + abs(y)),
    "square": (2, lambda x, y: max(abs(x), abs(y))),
}
CONTENT = {"actions": {"gust": {"range": 6, "then": [{"damage": 1}, {"push": 4}]}}}


def aimed_anywhere(command, state, random):
    """The options would not offer it."""
    others = [id for id in state.combatants if id != command.actor]
    choices = dict.fromkeys(("to", "then_to", "onto"), SQUARES)
    choices |= {"target": others, "into": others, "targets": [(id,) for id in others]}
    given = [field for field in choices if getattr(command, field)]
    changes = {field: random.choice(choices[field]) for field in given if random.random() < 0.7}
    return replace(command, **changes)


@pytest.mark.parametrize("ruleset", RULESETS)
@pytest.mark.parametrize("ring", RINGS)
def test_nothing_crosses_a_closed_ring_of_obstacles(ruleset, ring):
    size, size_of = RINGS[ring]
    refused = 0

    def is_inside(square):
        return size_of(*square) < size

    for seed in range(5):
        random = Random(f"{ruleset}/{ring}/{seed}")
        obstacles = [square for square in SQUARES if size_of(*square) == size]
        setup = random_setup(ruleset, random, 6, obstacles=obstacles) | {"content": CONTENT}
        for n, who in enumerate(setup["combatants"]):
            beside = size + (1 if n < 3 else -1)
            who["position"] = random.choice([at for at in SQUARES if size_of(*at) == beside])
        side = {who["id"]: is_inside(who["position"]) for who in setup["combatants"]}
        fight = Fight(setup, seed=seed)
        for _ in range(50):
            state = fight.record.state
            command = next_command(state, random)
            try:
                fight.send(command if state.pending else aimed_anywhere(command, state, random))
            except NotAllowed:
                refused += 1
                with suppress(NotAllowed):
                    fight.send(command)
            state = fight.record.state
            for id, who in state.combatants.items():
                assert is_inside(who.position) == side[id]
                assert all(side[hold.held] == side[id] for hold in who.grips)
                assert all(side[item.owner] == side[id] for item in who.holding)
            assert all(is_inside(at) == side[item.owner] for item, at in state.ground)
            assert not state.pending or side[state.pending.actor] == side[state.pending.against]
        for event in fight.events():
            if event["type"] == "damage" and "by" in (data := event["data"]):
                assert side[data["by"]] == side[data["combatant"]]
    assert refused > 10
