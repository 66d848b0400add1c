"""What differs in older versions of `d20`."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, replace

from tussle.rules import (
    Combatant,
    Command,
    Encounter,
    Item,
    Listener,
    Overlay,
    Reason,
    Remark,
    Ruleset,
    Scene,
    Square,
    glossary,
    moments,
    rules_of,
)
from tussle.rulesets.d20.body import harm, holds
from tussle.rulesets.d20.body.means import LEADING_ARM
from tussle.rulesets.d20.body.sheet import house_of, weapon_of
from tussle.rulesets.d20.combat import defence, deflection, undefended
from tussle.rulesets.d20.combat.damage import Hit
from tussle.rulesets.d20.combat.moments import BeforeDefence, Defending
from tussle.rulesets.d20.manoeuvres import (
    back_flip,
    choke,
    crush,
    leap,
    maintain,
    pull_punch,
    throw,
)

VERSION_2 = Overlay(*replace(leap.LEAP, borrows=False).records(), version=2, core_version=2)
VERSION_2.answers(None, maintain.trapped_arm)


@VERSION_2.replaces(holds.rise)
def _rise_though_it_is_forbidden(scene: Scene, who: Combatant, trigger: str, cause: str) -> None:
    scene.change_if_possible(who, trigger, cause)


@VERSION_2.replaces(back_flip.is_strict)
def _flip_at_anyone_by_default(state: Encounter) -> bool:
    return bool(house_of(state).strict_back_flip)


@VERSION_2.replaces(harm.is_past_knocking_out)
def _spare_those_who_are_down(scene: Scene, who: Combatant) -> bool:
    return not who.conscious


@VERSION_2.replaces(choke.count_choke)
def _count_each_choke_apart(scene: Scene, who: Combatant, target: Combatant) -> int:
    mark = holds.mark_for(choke.COUNT, who, target)
    scene.mark(who, mark, count := who.marks.get(mark, 0) + 1)
    return count


# What a death blow keeps from regenerating is two marks, which no carry has.

_OPEN, _OPEN_ROUNDS = "unregenerated_damage", "unregenerated_rounds"
VERSION_2.replaces(harm.open_wounds)(lambda scene, who: who.marks.get(_OPEN, 0))


@VERSION_2.replaces(harm.keep_open)
def _mark_open_wounds(scene: Scene, who: Combatant, damage: int, rounds: int | None) -> None:
    if rounds:
        scene.mark(who, _OPEN_ROUNDS, max(rounds, who.marks.get(_OPEN_ROUNDS, 0)))
    scene.mark(who, _OPEN, damage)
    if not damage:
        scene.mark(who, _OPEN_ROUNDS, 0)


def _count_open_wounds(scene: Scene, ended: moments.RoundEnded) -> None:
    if _runs_out(scene, ended.who, _OPEN_ROUNDS):
        scene.mark(ended.who, _OPEN, 0)


_OPEN_WOUNDS = Listener("open_wounds", moments.RoundEnded, _count_open_wounds, at_once=True)
VERSION_2.without = (harm.UNREGENERATED, *deflection.OUTCOMES, undefended.FROM_BEHIND)
VERSION_2.add(
    _OPEN_WOUNDS,
    Remark(
        _OPEN,
        "{who} has {value} damage that cannot be regenerated yet.",
        ends="{who} can regenerate all damage again.",
    ),
    Remark(
        _OPEN_ROUNDS,
        "{who} must wait {value} more rounds to regenerate a death blow.",
        ends="{who} need wait no longer to regenerate.",
    ),
)

VERSION_1 = Overlay(
    *replace(choke.CHOKE, riders=()).records(),
    *replace(crush.CRUSH, riders=()).records(),
    version=1,
    core_version=1,
    cannot_honour=("standing_defence_rounds",),
)


def earlier_than(rules: Ruleset) -> tuple[Overlay, Overlay]:
    """Version 1 makes no remarks, and has only the statuses that every ruleset shares."""
    rules = rules.overlaid(VERSION_2)
    own = [each for each in rules.statuses.values() if each.fleeting or each.injury]
    without = (*own, *rules.all(Remark).values())
    return VERSION_2, Overlay(*VERSION_1.records, without=without, **VERSION_1.attributes)


# Durations are marks, and each is lost when its condition gives way to another.

_DURATIONS = {
    "stunned": ("stun", "stunned_rounds"),
    "unconscious": ("knock_out", "unconscious_rounds"),
    "paralyzed": ("paralyze", "paralyzed_actions"),
}


@VERSION_1.replaces(harm.afflict)
def _mark_a_duration(scene: Scene, who: Combatant, status: str, cause: str, length: int) -> None:
    trigger, mark = _DURATIONS[status]
    scene.change_if_possible(who, trigger, cause)
    scene.mark(who, mark, max(length, who.marks.get(mark, 0)))


def _runs_out(scene: Scene, who: Combatant, mark: str, passed: int = 1) -> bool:
    if mark not in who.marks:
        return False
    scene.mark(who, mark, max(who.marks[mark] - passed, 0))
    return mark not in who.marks


def _count_marked_rounds(scene: Scene, ended: moments.RoundEnded) -> None:
    who = ended.who
    if _runs_out(scene, who, "stunned_rounds"):
        scene.change_if_possible(who, "recover", "duration_over")
    if _runs_out(scene, who, "unconscious_rounds") and who.pools["hp"] > 0:
        scene.change_if_possible(who, "wake", "duration_over")
    _count_open_wounds(scene, ended)


def _count_marked_actions(scene: Scene, lost: moments.ActionsLost) -> None:
    if _runs_out(scene, lost.who, "paralyzed_actions", lost.count):
        scene.change_if_possible(lost.who, "loosen", "duration_over")


def _lose_the_duration(scene: Scene, changed: moments.Changed) -> None:
    if changed.change.source in _DURATIONS:
        scene.mark(changed.who, _DURATIONS[changed.change.source][1], 0)


def _revival(state: Encounter, who: Combatant, gained: Mapping[str, int]) -> str | None:
    return None if "unconscious_rounds" in who.marks else harm.revival(who, gained.get("hp", 0))


VERSION_1.attributes.update(revival=_revival)
VERSION_1.add(
    replace(_OPEN_WOUNDS, run=_count_marked_rounds),
    Listener("marked_actions", moments.ActionsLost, _count_marked_actions, at_once=True),
    # Holds demand nothing after a change, and this takes that listener's place as the first.
    replace(holds.DEMANDS, run=_lose_the_duration),
)


@VERSION_1.replaces(harm.stay_out)
def _wake_in_a_choke(scene: Scene, who: Combatant) -> None:
    pass


# Hands are counted, not named. The first item is in the leading one, and the rest in the other.


@VERSION_1.replaces(holds.usable_hands)
def _count_hands(state: Encounter, who: Combatant, on: Combatant | None = None) -> int:
    grips = [holds.grip_of(state, hold) for hold in who.grips]
    return len(rules_of(state).hands(who)) - sum(g.holder.hands for g in grips if not g.loose)


@VERSION_1.replaces(holds.has_room)
def _has_one_hand_over(state: Encounter, who: Combatant, item: Item | None) -> bool:
    weapons = [weapon_of(state, held) for held in who.holding]
    return _count_hands(state, who) > sum(weapon.hands if weapon else 1 for weapon in weapons)


@VERSION_1.replaces(holds.items_in)
def _items_by_their_place(state: Encounter, who: Combatant, hand: str) -> list[Item]:
    return list(who.holding[:1] if hand == LEADING_ARM else who.holding[1:])


# Holds.


@VERSION_1.replaces(holds.modifier_of)
def _replace_a_bonus_of_that_name(state: Encounter, grip: holds.Grip) -> str:
    return grip.label


@VERSION_1.replaces(maintain.past_harm)
def _choke_the_dead(state: Encounter, who: Combatant) -> Reason | None:
    return None


@VERSION_1.replaces(throw.is_walled_off)
def _throw_through_walls(state: Encounter, start: Square, aim: Square) -> bool:
    return False


# Defences.


@VERSION_1.replaces(pull_punch.pulled)
def _pull_no_counter(state: Encounter, who: Combatant, answers: Iterable[Command]) -> list[Command]:
    return []


@VERSION_1.replaces(defence.standing_die)
def _marked_die(rules: Ruleset, who: Combatant, defence: str) -> int:
    return who.marks.get(defence, 0)


@VERSION_1.replaces(defence.set_standing_die)
def _mark_the_die(scene: Scene, who: Combatant, defence: str, natural: int) -> None:
    scene.mark(who, defence, natural)


VERSION_1.replaces(defence.tell_standing)(defence.record_contest)


# A leap strikes at once, and leaves the leaper without a defence for its other two turns.

_LEAP_TURNS = "leap_turns"

# With no remarks, a mark is told by its name.
_WORDS = glossary(
    *(mark for _, mark in _DURATIONS.values()),
    *(_LEAP_TURNS, _OPEN, _OPEN_ROUNDS),
    *("at_back", "choke_count", "choked_out"),
)


class _Leap(leap.Leap):
    launch = Hit.launch

    def make(
        self, scene: Scene, who: Combatant, targets: list[Combatant], command: Command
    ) -> None:
        scene.mark(who, _LEAP_TURNS, self.cost)
        for n, target in enumerate(targets):
            broken_off = _LEAP_TURNS not in who.marks
            if n and (broken_off or self.is_stopped(scene.state, who, target, command)):
                scene.mark(who, _LEAP_TURNS, 0)
                break
            Hit.make(self, scene, who, [target], command)
        if leap.brought_down(who):
            scene.mark(who, _LEAP_TURNS, 0)
        _count_leap(scene, who)


def _count_leap(scene: Scene, who: Combatant) -> None:
    _runs_out(
        scene, who, _LEAP_TURNS, 1 if scene.state.terms.turns == "ordered" else leap.LEAP.cost
    )


def _too_busy_to_defend(scene: Scene, due: BeforeDefence) -> BeforeDefence | None:
    in_the_air = 0 < due.who.marks.get(_LEAP_TURNS, 0) < leap.LEAP.cost
    return BeforeDefence(due.who, prevented=True) if in_the_air else None


def _end_leap(scene: Scene, moment: moments.After) -> None:
    scene.mark(moment.who, _LEAP_TURNS, 0)


_LEAP = _Leap(**{f.name: getattr(leap.LEAP, f.name) for f in fields(leap.LEAP)})
VERSION_1.add(*replace(_LEAP, borrows=False).records())
VERSION_1.add(
    Listener(
        "leap_turn", moments.TurnBegun, lambda scene, m: _count_leap(scene, m.who), at_once=True
    ),
    Listener("leap_guard", BeforeDefence, _too_busy_to_defend),
    Listener("leap_broken_off", Defending, _end_leap, at_once=True),
    Listener("leap_round", moments.RoundEnded, _end_leap, at_once=True),
)
