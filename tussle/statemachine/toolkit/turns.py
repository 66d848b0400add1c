"""Whose turn it is, when a round ends, and when the fight does."""

from contextlib import AbstractContextManager

from tussle import limits
from tussle.events.facts import (
    ActionsSpent,
    Awaited,
    BeatStarted,
    Finished,
    RoundStarted,
    TurnStarted,
)
from tussle.messages import Message, Phrase, glossary
from tussle.projections.state import Combatant, Encounter
from tussle.statemachine.kernel import timers
from tussle.statemachine.kernel.moments import ActionsLost, RoundEnded, TurnBegun, TurnEnded
from tussle.statemachine.kernel.overlay import rule
from tussle.statemachine.kernel.remarks import Remark
from tussle.statemachine.kernel.ruleset import Ruleset
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.kernel.spans import ClosingRound
from tussle.statemachine.toolkit import results

_GONE = Phrase("clause.gone", "no longer in the fight")
_SURRENDERED = Phrase("clause.surrendered", "out of the fight, having surrendered")
_OUT = Phrase("clause.out", "out of the fight ({cause})")
_WORDS = glossary("fight_over", "last_team", "rounds")


def inability(rules: Ruleset, who: Combatant) -> Message | str | None:
    """What keeps `who` from taking any action, as it ends the sentence "Bo is ..."."""
    if who.fighting:
        return rules.inability(who)
    if not who.present:
        return _GONE()
    if who.out:
        return _OUT(cause=who.out)
    return _SURRENDERED() if who.conscious else who.awareness


def waits_out(state: Encounter, who: Combatant) -> bool:
    """Unless turns are ordered, whoever must lose some actions spends them with `pass`."""
    if not (who.status_details and state.terms.turns != "ordered" and who.fighting):
        return False
    return any(details.unit == "actions" for details in who.status_details.values())


def begin(scene: Scene) -> None:
    _start_round(scene)
    if scene.state.terms.turns == "ordered":
        _pass_turn(scene, after=-1, round_is_new=True)
    elif is_spent_ahead(scene):
        end_round(scene)
    elif scene.state.terms.turns == "simultaneous" and not _end_if_decided(scene):
        start_beat(scene, 1)


@rule
def is_spent_ahead(scene: Scene) -> bool:
    """Whether nobody can act in a new round, and that only because of borrowed actions."""
    return can_go_on(scene) and not any(who.actions_left for who in _able(scene))


@rule
def can_go_on(scene: Scene) -> bool:
    """Whether someone could act in another round, as one who has just recovered can."""
    return any(map(scene.rules.actions_per_round, _able(scene)))


def _able(scene: Scene) -> list[Combatant]:
    return [who for who in _in_order(scene.state) if inability(scene.rules, who) is None]


def carry_on(scene: Scene) -> None:
    """After an exchange: ends the fight or passes the turn, if it is time to."""
    state = scene.state
    if _end_if_decided(scene):
        return
    if state.terms.turns == "simultaneous":
        _carry_on_with_beats(scene)
    if state.turn is None:
        return
    who = state.combatants[state.turn]
    if (
        who.actions_left
        and not _has_had_the_turn(scene, who)
        and inability(scene.rules, who) is None
    ):
        return
    end_turn(scene, who)
    _pass_turn(scene, after=state.order.index(who.id), round_is_new=False)


def _carry_on_with_beats(scene: Scene) -> None:
    """Once nobody is waited for, the beat is being played, and nobody else can enter it."""
    state, command = scene.state, scene.command
    if state.waiting_for:
        waiting = tuple(id for id in _choosers(scene) if id not in state.choices)
        if waiting != state.waiting_for:
            scene.record(Awaited(waiting))
    played = command.actor if command.action in scene.rules.by_name else None
    if state.waiting_for or any(id != played for id in state.choices):
        return
    if _choosers(scene):
        start_beat(scene, state.beat + 1)
    elif state.beat:
        end_round(scene)


def start_beat(scene: Scene, number: int, *, again: bool = False) -> None:
    """Free actions can add beats to a round, but only one of those has a clock of its own."""
    choosers = _choosers(scene)
    most = max(map(scene.rules.actions_per_round, _in_order(scene.state)), default=0)
    overtime = number > most + 1 and not again
    scene.record(BeatStarted(number if choosers else 0, choosers, overtime))


def end_beat(scene: Scene) -> None:
    """Whoever has not chosen passes the round."""
    if missed := scene.state.waiting_for:
        scene.record(Awaited((), missed))
    for who in map(scene.state.who, missed):
        scene.spend(who, unused := who.actions_left)
        lose_actions(scene, who, unused)


def _choosers(scene: Scene) -> tuple[str, ...]:
    state, rules = scene.state, scene.rules
    return tuple(
        who.id
        for who in _in_order(state)
        if who.actions_left and (inability(rules, who) is None or waits_out(state, who))
    )


def _has_had_the_turn(scene: Scene, who: Combatant) -> bool:
    """Where a turn is one action. What is spent on a defence becomes a turn to skip instead."""
    if not scene.turn_is_one_action or scene.start.round != scene.state.round:
        return False
    before = scene.start.combatants[who.id]
    return who.actions_left + who.skips < before.actions_left + before.skips


def end_round(scene: Scene) -> None:
    """Gives up what is left of the round. Everyone's per-turn effects still happen."""
    with giving_up_the_round(scene):
        _give_up_turns(scene)
        _close_round(scene, cut_short=scene.state.turn)
    if not _ends_here(scene):
        begin(scene)


@rule
def giving_up_the_round(scene: Scene) -> AbstractContextManager[None]:
    return scene.within(ClosingRound())


def _give_up_turns(scene: Scene) -> None:
    state, rules = scene.state, scene.rules
    if state.terms.turns != "ordered":
        for who in _in_order(state):
            scene.after(TurnEnded(who))
            _miss_turns(scene, who, 1)
    elif state.turn is not None:
        end_turn(scene, state.combatants[state.turn])
        waiting = () if rules.alternating else state.order[state.order.index(state.turn) + 1 :]
        for who in map(state.combatants.__getitem__, waiting):
            if who.present:
                start_turn(scene, who)
                end_turn(scene, who)


def _ends_here(scene: Scene) -> bool:
    """Whether the round that has closed is the fight's last."""
    if scene.state.round != scene.state.terms.max_rounds:
        return ends_with_the_round(scene)
    if not _end_if_decided(scene):
        finish(scene, "rounds")
    return True


@rule
def ends_with_the_round(scene: Scene) -> bool:
    """What happens as a round closes may decide the fight."""
    return _end_if_decided(scene)


def finish(scene: Scene, cause: str, winner: str | None = None) -> None:
    """Unless a `winner` is named, that is the last team standing."""
    teams = {who.team for who in scene.state.combatants.values() if who.fighting}
    winner = winner or (teams.pop() if len(teams) == 1 else None)
    for who in scene.state.combatants.values():
        for name in who.statuses.values():
            if scene.rules.statuses[name].fleeting:
                scene.clear(who, name, "fight_over")
    results.announce(scene, cause, winner)
    scene.record(Finished(cause, scene.source.reveal(), winner))


def _end_if_decided(scene: Scene) -> bool:
    scene.reactions.run_noted(scene)
    state, cause = scene.state, None
    if state.content:
        cause, scene.tally.put_out = scene.tally.put_out, None
    if state.terms.end_when != "last_team" or state.status == "ended":
        return state.status == "ended"
    first = None
    for who in state.combatants.values():
        if who.team != first and who.fighting:
            if first is not None:
                return False
            first = who.team
    finish(scene, cause or "last_team")
    return True


def _in_order(state: Encounter) -> list[Combatant]:
    return [who for id in state.order if (who := state.combatants[id]).present]


def _start_round(scene: Scene) -> None:
    state, rules = scene.state, scene.rules
    everyone = _in_order(state)
    initiative: dict[str, int] = {}
    order = None
    if state.terms.turns != "free" and state.terms.order is None:
        order, initiative = by_initiative(scene)
    debts = [(who, who.borrowed) for who in everyone if who.borrowed]
    actions = {who.id: 0 if who.looks_dead else rules.actions_per_round(who) for who in everyone}
    scene.record(RoundStarted(state.round + 1, actions, order, initiative))
    for who, debt in debts:
        scene.spend(who, debt, ahead=True)
    if state.terms.turns != "ordered":
        for who in everyone:
            scene.after(TurnBegun(who))


@rule
def by_initiative(scene: Scene) -> tuple[tuple[str, ...] | None, dict[str, int]]:
    """The new order, if there is one, and the initiative that is to be kept."""
    state, rules = scene.state, scene.rules
    kept = {} if rules.initiative_each_round else state.initiative
    new = [
        who
        for who in state.combatants.values()
        if who.id not in kept and who.present and not who.looks_dead
    ]
    if state.round and not new and not rules.initiative_each_round:
        return None, {}
    rolled = kept | {who.id: rules.initiative(scene, who) for who in new}
    order = sorted(state.combatants, key=lambda id: (id not in rolled, -rolled.get(id, 0)))
    return tuple(order), {} if rules.initiative_each_round else rolled


def _close_round(scene: Scene, cut_short: str | None = None) -> None:
    """The turn of `cut_short` has been counted, though its action is unspent."""
    everyone = _in_order(scene.state)
    if scene.turn_is_one_action:
        for who in everyone:
            _miss_turns(scene, who, who.actions_left + who.skips - (who.id == cut_short))
    with scene.within(scene.innermost(ClosingRound) or ClosingRound()):
        for who in everyone:
            if who.actions_left:
                lose_actions(scene, who, who.actions_left)
            scene.after(RoundEnded(who))
            timers.count_down(scene, who, "rounds")
        scene.reactions.run_noted(scene)


@rule
def start_turn(scene: Scene, who: Combatant) -> None:
    timers.begin_turn(scene, who)
    scene.after(TurnBegun(who))
    scene.reactions.run_noted(scene)


def end_turn(scene: Scene, who: Combatant) -> None:
    scene.after(TurnEnded(who))
    scene.reactions.run_noted(scene)
    if who.status_details:
        timers.end_turn(scene, who)


def _miss_turns(scene: Scene, who: Combatant, count: int) -> None:
    """Statuses count the turns that no event announces, as those of the unconscious."""
    for _ in range(min(count, limits.MISSED_TURNS)):
        if not timers.has_turn_effects(scene, who):
            return
        timers.begin_turn(scene, who)
        timers.end_turn(scene, who)


def lose_actions(scene: Scene, who: Combatant, count: int) -> None:
    scene.after(ActionsLost(who, count))
    timers.count_down(scene, who, "actions", count)


def _pass_turn(scene: Scene, after: int, *, round_is_new: bool) -> None:
    state, skipped = scene.state, 0
    while not _end_if_decided(scene):
        # Where each action is a turn, a round can have a million of them to skip.
        too_many = skipped >= limits.SKIPPED_TURNS
        place = None if too_many else _next_place(scene, after)
        if place is not None:
            if _takes_turn(scene, state.combatants[state.order[place]]):
                return
            after, skipped = place, skipped + 1
        elif too_many or (round_is_new and not can_go_on(scene)):
            scene.record(TurnStarted(None))
            return
        else:
            _close_round(scene)
            if _ends_here(scene):
                return
            _start_round(scene)
            after, round_is_new = -1, True


def _next_place(scene: Scene, after: int) -> int | None:
    order, combatants = scene.state.order, scene.state.combatants
    if not scene.rules.alternating:
        for n in range(after + 1, len(order)):
            if combatants[order[n]].present:
                return n
        return None
    skipping = None
    for n in range(after + 1, after + 1 + len(order)):
        who = combatants[order[n % len(order)]]
        if (who.actions_left or who.skips) and (who.fighting or may_come_to(scene, who)):
            if who.actions_left:
                return n % len(order) if skipping is None else skipping
            skipping = n % len(order) if skipping is None else skipping
    return None  # Turns to skip do not keep a round open.


@rule
def may_come_to(scene: Scene, who: Combatant) -> bool:
    """Whether a tick might let someone act who cannot as their turn begins."""
    return who.present and not who.surrendered and bool(timers.ticks_of(scene, who))


@rule
def explain_lost_turn(scene: Scene, who: Combatant, *, due: bool) -> None:
    if who.out:
        scene.remark(who, "turn_lost", condition="out_of_the_fight")
    elif who.surrendered:
        scene.remark(who, "turn_given_up")
    elif condition := (scene.rules.inability(who) if who.conscious else who.awareness):
        scene.remark(who, "turn_lost", condition=condition)
    elif not due:
        scene.remark(who, "turn_spent")


LOST_TURNS = (
    Remark("turn_lost", "{who} is {condition}, and cannot act."),
    Remark("turn_spent", "{who} has spent this turn already, on a defence or a longer action."),
    Remark("turn_given_up", "{who} has surrendered, and takes no more turns."),
)


def _takes_turn(scene: Scene, who: Combatant) -> bool:
    """Starts `who`'s turn, and ends it again unless there is something to do in it."""
    rules = scene.rules
    due = bool(who.actions_left) and not who.skips
    hopeful = due and (inability(rules, who) is None or may_come_to(scene, who))
    if hopeful or not who.looks_dead:
        scene.record(TurnStarted(who.id, skipped=not hopeful))
    start_turn(scene, who)
    if hopeful and inability(rules, who) is None:
        return True
    if not who.looks_dead:
        explain_lost_turn(scene, who, due=due)
    if who.skips:
        scene.record(ActionsSpent(who.id, who.actions_left, who.skips - 1, who.borrowed))
    elif rules.alternating:
        scene.record(ActionsSpent(who.id, who.actions_left - 1, 0, who.borrowed))
        lose_actions(scene, who, 1)
    end_turn(scene, who)
    return False
