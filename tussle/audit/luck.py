"""How the dice fell, against how fair dice fall.

A roll's luck is its distance from the dice's mean, in standard deviations, counted in the
direction that helps whoever rolled. With fair dice, a sum of these is close to normal.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from math import erfc, expm1, log1p, sqrt
from typing import Any, NamedTuple

from tussle import limits
from tussle.events.validation import unknown
from tussle.projections.documents import EventDocument
from tussle.protocol.luck import CombatantLuck, Distribution, Luck, Total
from tussle.statemachine.basics.dice import Dice

ENOUGH_ROLLS = 10


class _Roll(NamedTuple):
    dice: Dice
    natural: int
    low_is_good: bool


def dice_statistics(event_documents: Iterable[EventDocument], combatant: str | None = None) -> Luck:
    """Uses only what the documents show, so a player's view gives away nothing more."""
    names, documents, own_harm, taken_back = _gather(event_documents)
    if combatant is not None and names and combatant not in names:
        raise unknown("combatant", combatant, names)
    rolls: dict[str, list[_Roll]] = defaultdict(list)
    scripted = hidden = undone = 0
    for document in documents:
        data = document["data"]
        asked_for = combatant in (None, data["combatant"])
        if taken_back and document["seq"] in taken_back:
            undone += asked_for
        elif data.get("scripted"):
            scripted += asked_for
        elif "natural" not in data:
            hidden += asked_for
        else:
            # Of another team's rolls, only a roll-under keeps its dice, and it loses its level.
            under = "level" in data or document.get("hidden", False)
            hurts = data["purpose"] == "damage" and data["rule"] in own_harm
            roll = _Roll(Dice.parse(data["dice"]), data["natural"], under or hurts)
            rolls[data["combatant"]].append(roll)

    among = sum(len(_strays(own)) >= ENOUGH_ROLLS for own in rolls.values())
    asked = {id: own for id, own in rolls.items() if combatant in (None, id)}
    everyone = [_combatant(id, names.get(id, id), own, among) for id, own in asked.items()]
    together = [roll for own in asked.values() for roll in own]
    summary, chance = _overall(everyone, len(together))
    return Luck(
        summary=summary,
        chance=chance,
        rolls=len(together),
        scripted=scripted,
        hidden=hidden,
        undone=undone,
        dice=_by_dice(together),
        combatants=everyone,
    )


def _gather(
    documents: Iterable[EventDocument],
) -> tuple[dict[str, str], list[EventDocument], set[str], set[int]]:
    """Names, rolls, rules (such as fire) whose damage the victim rolls, and undone seqs."""
    names, rolls, own_harm = {}, [], set()
    undone: set[int] = set()
    damage: Mapping[str, Any] | None = None
    for document in documents:
        kind, data = document["type"], document["data"]
        if kind in ("created", "joined"):
            entrants = data["combatants"] if kind == "created" else [data["combatant"]]
            names.update({entrant["id"]: entrant["name"] for entrant in entrants})
        elif kind == "roll":
            rolls.append(document)
            damage = data if data["purpose"] == "damage" else None
        elif kind == "undone":
            undone.update(range(data["first"], data["last"] + 1))
        elif kind in ("damage", "command"):
            if damage and damage["combatant"] == data.get("combatant"):
                own_harm.add(damage["rule"])
            damage = None
    return names, rolls, own_harm, undone


def _mean(dice: Dice) -> float:
    return dice.number * (dice.sides + 1) / 2


def _strays(rolls: list[_Roll]) -> list[float]:
    return [
        (_mean(dice) - natural if low_is_good else natural - _mean(dice))
        / sqrt(dice.number * (dice.sides**2 - 1) / 12)
        for dice, natural, low_is_good in rolls
        if dice.sides > 1
    ]


def _combatant(id: str, name: str, rolls: list[_Roll], among: int) -> CombatantLuck:
    """Among many combatants somebody is bound to stand out, so the chance allows for how many."""
    strays = _strays(rolls)
    luck = sum(strays) / sqrt(len(strays) or 1)
    if len(strays) < ENOUGH_ROLLS:
        chance, summary = None, f"{name} rolled too seldom to say anything about luck."
    else:
        alone = erfc(abs(luck) / sqrt(2))
        chance = -expm1(among * log1p(-alone)) if alone < 1 else 1.0
        whom = f"take one of {among} combatants" if among > 1 else "stray"
        summary = (
            f"Over {len(rolls):,} rolls {name}'s luck was {_verdict(luck, chance)}: "
            f"fair dice {whom} this far, one way or the other, {_how_often(chance)}."
        )
    return CombatantLuck(
        combatant=id,
        name=name,
        rolls=len(rolls),
        luck=round(luck, 2),
        chance=chance,
        summary=summary,
        dice=_by_dice(rolls),
    )


def _overall(everyone: list[CombatantLuck], rolls: int) -> tuple[str, float | None]:
    judged = [(who["chance"], who) for who in everyone if who["chance"] is not None]
    if len(everyone) == 1:
        return everyone[0]["summary"], everyone[0]["chance"]
    if not judged:
        return "There are too few rolls to say anything about luck.", None
    chance, who = min(judged, key=lambda pair: (pair[0], -abs(pair[1]["luck"])))
    return (
        f"Over {rolls:,} rolls the luck furthest from average was {who['name']}'s, and it was "
        f"{_verdict(who['luck'], chance)}: fair dice take someone this far {_how_often(chance)}."
    ), chance


def _verdict(luck: float, chance: float) -> str:
    if chance >= 0.05:
        return "ordinary"
    return f"{'unusually' if chance >= 0.001 else 'extremely'} {'good' if luck > 0 else 'bad'}"


def _how_often(chance: float) -> str:
    if chance >= 0.95:
        return "in nearly every fight"
    if chance >= 0.15:
        return f"in about {round(chance * 10)} fights in 10"
    if chance < 1e-4:
        return "in fewer than 1 fight in 10,000"
    return f"in about 1 fight in {float(f'{1 / chance:.2g}'):,.0f}"


def _by_dice(rolls: list[_Roll]) -> list[Distribution]:
    seen: dict[Dice, Counter[int]] = defaultdict(Counter)
    for roll in rolls:
        seen[roll.dice][roll.natural] += 1
    return [_distribution(dice, seen[dice]) for dice in sorted(seen)]


def _distribution(dice: Dice, seen: Counter[int]) -> Distribution:
    rolls, throws = seen.total(), dice.sides**dice.number
    ways = dice.ways() if dice.number * dice.sides <= limits.ODDS_TOTAL else {}
    totals = [
        Total(total=total, observed=seen[total], expected=round(rolls * n / throws, 3))
        for total, n in ways.items()
    ]
    mean = sum(total * n for total, n in seen.items()) / rolls
    return Distribution(
        dice=str(dice), rolls=rolls, mean=round(mean, 2), expected_mean=_mean(dice), totals=totals
    )
