"""Actions that are alike in every ruleset, and parts for building others."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from tussle.events.commands import Command
from tussle.messages import Reason, Why, glossary
from tussle.projections.state import Combatant, Encounter, Hold, Item
from tussle.statemachine.basics import reasons
from tussle.statemachine.kernel import grid
from tussle.statemachine.kernel.actions import Action
from tussle.statemachine.kernel.overlay import rule, rules_of
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.kernel.statuses import Status

Candidates = Callable[[Encounter, Combatant], Iterable[Command]]


def just(action: str) -> Candidates:
    """Candidates for an action that has no fields."""
    only = (Command(action),)
    return lambda state, who: only


def at_those_within(reach: int, action: str) -> Candidates:
    """Candidates for an action that has only a target."""
    return lambda state, who: [Command(action, target=o.id) for o in grid.near(state, who, reach)]


@rule
def in_detail(
    state: Encounter, who: Combatant, targets: list[Combatant], most: int, ranges: int = 1
) -> list[Combatant]:
    """The few in a crowd for whom the options list every variant of an attack.

    Those in a hold with `who` come first, then enemies, the nearest first. With several `ranges`,
    each distance has its own few, and the last range takes in all that lie further.
    """
    if len(targets) <= most:
        return targets
    partners = {other_party(hold, who) for hold in (*who.grips, *who.held_by)}
    seen: Counter[int] = Counter()
    chosen = []
    for other in sorted(
        targets, key=lambda o: (o.id not in partners, o.team == who.team, grid.apart(who, o))
    ):
        seen[band := min(grid.apart(who, other), ranges - 1)] += 1
        if seen[band] <= most:
            chosen.append(other)
    return chosen


_WORDS = glossary("game_master")


def cause_of(damage: Command) -> str:
    """The game master sends `damage`. A step of the fight's content has the name of its source."""
    return "game_master" if damage.action == "damage" else damage.action


def no_objection(state: Encounter, who: Combatant, command: Command) -> None:
    return None


def out_of_reach(who: Combatant, target: Combatant, reach: int) -> Reason | None:
    if (gap := grid.apart(who, target)) > reach:
        return reasons.OUT_OF_REACH(who=who, target=target, distance=gap, reach=reach)
    return None


def no_hold(who: Combatant, target: Combatant, part: str | None) -> Reason:
    if part is None:
        return reasons.NO_HOLD(who=who, target=target)
    return reasons.NO_HOLD_ON_PART(who=who, target=target, part=part)


def binding(who: Combatant) -> list[Hold]:
    """The holds that `who` would have to break: those on it, and mutual ones that it began."""
    return [*who.held_by, *(hold for hold in who.grips if hold.mutual)]


def other_party(hold: Hold, who: Combatant) -> str:
    return hold.holder if hold.held == who.id else hold.held


def _pass(scene: Scene, who: Combatant, command: Command) -> None:
    whole_turn = scene.state.terms.turns == "ordered" and not scene.rules.alternating
    if whole_turn and who.actions_left:
        scene.spend(who, who.actions_left)


PASS = Action("pass", _pass, just("pass"), no_objection, description="Do nothing this turn.")


def _stand(scene: Scene, who: Combatant, command: Command) -> None:
    scene.change(who, "stand", "stand")


def _cannot_stand(state: Encounter, who: Combatant, command: Command) -> Reason | None:
    return reasons.STANDING_ALREADY(who=who) if who.posture == "standing" else None


STAND = Action("stand", _stand, just("stand"), _cannot_stand, description="Get up.")

# Given a time, these keep their bearer from standing until it is up.
LOW_POSTURES = (Status("kneeling", ended_by=("stand",)), Status("prone", ended_by=("stand",)))


def _released(state: Encounter, who: Combatant, command: Command) -> list[Hold]:
    grips = who.grips_on(state.who(command.target))
    return [hold for hold in grips if command.part in (None, hold.part)]


def _release(scene: Scene, who: Combatant, command: Command) -> None:
    for hold in _released(scene.state, who, command):
        scene.free(hold, "release")


def _those_held(state: Encounter, who: Combatant) -> list[Command]:
    return [Command("release", target=id) for id in dict.fromkeys(h.held for h in who.grips)]


def _cannot_release(state: Encounter, who: Combatant, command: Command) -> Reason | None:
    if _released(state, who, command):
        return None
    return no_hold(who, state.who(command.target), command.part)


RELEASE = Action(
    "release",
    _release,
    _those_held,
    _cannot_release,
    needs=("target",),
    takes=("part",),
    cost=0,
    description="Let go of someone.",
    attacks=False,
    follows_up=True,
)


def to_hand(state: Encounter, who: Combatant) -> Iterator[Item]:
    yield from who.carrying
    for item, at in state.ground:
        if grid.distance(at, who.position) <= 1 and not grid.wall_between(state, at, who.position):
            yield item


def _pick_up(scene: Scene, who: Combatant, command: Command) -> None:
    item = next(item for item in to_hand(scene.state, who) if item.id == command.item)
    scene.take(who, item, who if item in who.carrying else None, "pick_up")


def _things_to_hand(state: Encounter, who: Combatant) -> list[Command]:
    ids = dict.fromkeys(item.id for item in to_hand(state, who))
    return [Command("pick_up", item=id) for id in ids]


_NOT_TO_HAND = Why(
    "item_out_of_reach", "{who} does not carry the {item}, and it does not lie within a square."
)


def _cannot_pick_up(state: Encounter, who: Combatant, command: Command) -> Reason | None:
    if all(item.id != command.item for item in to_hand(state, who)):
        return _NOT_TO_HAND(who=who, item=command.item)
    if len(who.holding) >= max(2, len(rules_of(state).hands(who))):
        return reasons.HANDS_FULL(who=who, item=command.item)
    return None


PICK_UP = Action(
    "pick_up",
    _pick_up,
    _things_to_hand,
    _cannot_pick_up,
    needs=("item",),
    description="Take an item in hand, from the ground or from among your own.",
)


def _drop(scene: Scene, who: Combatant, command: Command) -> None:
    if item := who.in_hand(command.item):
        scene.drop(who, item, "drop")


def _things_in_hand(state: Encounter, who: Combatant) -> list[Command]:
    return [Command("drop", item=id) for id in dict.fromkeys(item.id for item in who.holding)]


def _cannot_drop(state: Encounter, who: Combatant, command: Command) -> Reason | None:
    if who.in_hand(command.item):
        return None
    return reasons.ITEM_NOT_HELD(who=who, item=command.item)


DROP = Action(
    "drop",
    _drop,
    _things_in_hand,
    _cannot_drop,
    needs=("item",),
    cost=0,
    description="Let an item in hand fall.",
)
