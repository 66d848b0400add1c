"""The autopilot's playbook: its habits, and its guess at a sheet that it may not read."""

from typing import Any

from tussle.rules import NOT_BY_HABIT, Combatant, Command, Dice, Encounter, grid
from tussle.rulesets.opposed.contests import REACH
from tussle.rulesets.opposed.harm import LETHAL
from tussle.rulesets.opposed.manoeuvres.strike import damage_of
from tussle.rulesets.opposed.sheet import skill_dice

TALLIES = (LETHAL,)


def appeal(state: Encounter, who: Combatant, command: Command) -> int | None:
    """Only strikes win, and neither lying down nor a grapple hinders one."""
    match command.action:
        case "strike":
            return 0 if command.lethal is False else _strike(state, who, command)
        case "trip":
            target = state.who(command.target)
            return NOT_BY_HABIT if target.grappling or target.posture == "prone" else 1
        case "grapple":
            target = state.who(command.target)
            return 6 if target.holding and not (who.holding or target.grappling) else NOT_BY_HABIT
        case "disarm":
            return 4 if who.holding else 20
        case "pick_up":
            return NOT_BY_HABIT if who.holding else 200
        case "stand" | "break_free" | "release":
            near = grid.near(state, who, REACH)
            return NOT_BY_HABIT if any(o.team != who.team and o.fighting for o in near) else 40
    return None


def _strike(state: Encounter, who: Combatant, command: Command) -> int:
    skill = skill_dice(state, who, command.skill or "brawn")
    return 10 + _twice_mean(skill) * _twice_mean(damage_of(state, who, command)) // 4


def _twice_mean(dice: Dice) -> int:
    return max(dice.number * (dice.sides + 1) + 2 * dice.plus, 0)


def stand_in(other: Combatant, items: list[str], seen: Command | None) -> dict[str, Any]:
    return {
        "health": other.full["hp"],
        "skills": {"brawn": "1d8", "reflex": "1d8"},
        "weapons": [{"id": id, "damage": "1d8"} for id in items],
    }
