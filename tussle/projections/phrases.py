"""Commands and rolls in plain words. A field that the reader may not see is simply missing."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec import Struct

from tussle.messages import AND, SQUARE, Message, Phrase, glossary, joined

Data = Mapping[str, Any]
Names = Callable[[str], str]


class Named(Struct, frozen=True, gc=False):
    """As much of a combatant as a message needs."""

    id: str
    name: str


def square(at: Any) -> str:
    return str(SQUARE(x=at[0], y=at[1]))


_UNITS = {
    f"{unit}{ending}": Phrase(f"count.{unit}{ending}", f"{{count}} {unit}{ending}")
    for unit in ("action", "turn", "round")
    for ending in ("", "s")
}


def count_of(unit: str, count: int) -> Message:
    return _UNITS[unit if count == 1 else f"{unit}s"](count=count)


_DEED = Phrase("command.action", "{action}")
_AIMED = Phrase("command.aimed", "{command} {targets}")
_ON = Phrase("command.on", "{command} on {targets}")
_AWAY_FROM = Phrase("command.from", "{command} from {targets}")
_INTO = Phrase("command.into", "{command} into {target}")
_ONTO = Phrase("command.onto", "{command} onto {square}")
_TO = Phrase("command.to", "{command} to {square}")
_AFTER_MOVING = Phrase("command.after_moving", "{command} after moving to {square}")
_HANDLING = Phrase("command.handling", "{command} the {item}")
_IN_DETAIL = Phrase("command.details", "{command} ({details})")

_KEEP_UP = Phrase("command.maintain", "keep up the hold on {targets}")
_REMOVE = Phrase("command.remove", "take {targets} out of the fight")
_MAKE = Phrase("command.set_condition", "make {targets} {condition}")
_FREED = {"clear": "clear_of_fire", "free": "free_to_move"}
_BRING_IN = Phrase("command.join", "bring {target} into the fight")
_AUTOPILOT = {
    True: Phrase("command.autopilot_on", "turn the autopilot on"),
    False: Phrase("command.autopilot_off", "turn the autopilot off"),
    None: Phrase("command.autopilot", "set the autopilot"),
}
_ALONE = {
    "end": Phrase("command.end", "end the fight"),
    "end_round": Phrase("command.end_round", "end the round"),
    "end_beat": Phrase("command.end_beat", "end the beat"),
    "undo": Phrase("command.undo", "undo the last move"),
    "pause": Phrase("command.pause", "pause the fight"),
    "resume": Phrase("command.resume", "resume the fight"),
    "correct": Phrase("command.correct", "make a correction"),
    "leave": Phrase("command.leave", "leave the fight"),
    "note": Phrase("command.note", "add a note"),
    "standing_orders": Phrase("command.standing_orders", "set standing orders"),
}
_ON_BEHALF = Phrase("command.for", "{command} for {targets}")
_NOUNS = ("paralysis", "takedown")

_WITH = Phrase("command.weapon", "with the {item}")
_THE = Phrase("command.item", "the {item}")
_USING = Phrase("command.using", "using {means}")
_DECLARING = Phrase("command.declare", "declaring {effect}")
_AT_PART = Phrase("command.at_part", "at the {part}")
_ROLLING = Phrase("command.skill", "rolling {skill}")
_FACING = Phrase("command.face", "then facing {square}")
_SITUATIONS = {
    "behind": Phrase("command.behind", "from behind"),
    "unaware": Phrase("command.unaware", "by surprise"),
}
_THEN_TO = Phrase("command.then_to", "then to {square}")
_FOR = Phrase("command.duration", "for {duration}")
_LIFTING = Phrase("command.clear", "lifting {conditions}")
_AMOUNT = Phrase("command.amount", "{amount}")
_SETTING = Phrase("command.param", "{name:text} {value:text}")
_WORDS = glossary(
    "lethal", "not_lethal", "direct", "not_direct", "behind", "unaware", *_FREED.values()
)

_DETAILS: dict[str, Callable[[Any], object]] = {
    "amount": lambda amount: _AMOUNT(amount=amount),
    "type": str,
    "pool": str,
    "attack": str,
    "weapon": lambda id: _WITH(item=id),
    "item": lambda id: _THE(item=id),
    "part": str,
    "skill": lambda skill: _ROLLING(skill=skill),
    "using": lambda how: _USING(means=how),
    "pace": str,
    "declare": lambda what: _DECLARING(effect=what),
    "lethal": lambda lethal: "lethal" if lethal else "not_lethal",
    "then_to": lambda at: _THEN_TO(square=at),
    "face": lambda at: _FACING(square=at),
    "direct": lambda direct: "direct" if direct else "not_direct",
    "turns": lambda count: _FOR(duration=count_of("turn", count)),
    "rounds": lambda count: _FOR(duration=count_of("round", count)),
    "clear": lambda conditions: _LIFTING(conditions=joined(AND, conditions)),
    "cause": str,
    "situation": lambda situation: joined(AND, [_SITUATIONS[each]() for each in situation]),
}


def describe_command(command: Data, name: Names) -> str:
    return str(command_message(command, name))


def command_message(command: Data, name: Names) -> Message:
    """Such as "grapple Bo (neck, using telekinesis)"."""
    aimed = [command["target"]] if "target" in command else command.get("targets", ())
    told = _deed(command, [Named(id, name(id)) for id in aimed])
    if into := command.get("into"):
        told = _INTO(command=told, target=Named(into, name(into)))
    if "onto" in command:
        told = _ONTO(command=told, square=command["onto"])
    shown = [field for field in _DETAILS if field in command and command[field] not in ((), [])]
    if "skill" in shown and command["skill"] == command.get("weapon"):
        shown.remove("skill")
    if shown == ["item"] and not aimed:
        told = _HANDLING(command=told, item=command[shown.pop()])
    details = [_DETAILS[field](command[field]) for field in shown]
    if aimed and "weapon" in shown and "part" in shown:  # "With the axe, left arm" reads two ways.
        details[shown.index("part")] = _AT_PART(part=command["part"])
    details += [_SETTING(name=k, value=str(v)) for k, v in command.get("params", {}).items()]
    if "to" in command and not aimed:
        told = _TO(command=told, square=command["to"])
    if details:
        told = _IN_DETAIL(command=told, details=details)
    if "to" in command and aimed:
        told = _AFTER_MOVING(command=told, square=command["to"])
    return told


def _deed(command: Data, targets: list[Named]) -> Message:
    action = command["action"]
    if joining := command.get("combatant"):
        return _BRING_IN(target=Named(joining["id"], joining.get("name", joining["id"])))
    if action == "autopilot" or action in _ALONE:
        if targets and action == "leave":
            return _REMOVE(targets=targets)
        told = (_ALONE.get(action) or _AUTOPILOT[command.get("enabled")])()
        return _ON_BEHALF(command=told, targets=targets) if targets else told
    if not targets:
        return _DEED(action=action)
    if "condition" in command:
        return _MAKE(
            targets=targets, condition=_FREED.get(command["condition"], command["condition"])
        )
    if action == "maintain":
        return _KEEP_UP(targets=targets)
    # A name of several words is seldom a verb: "neck snap on Bo".
    is_noun = "_" in action or action in _NOUNS
    phrase = _AWAY_FROM if action == "break_free" else _ON if is_noun else _AIMED
    return phrase(command=_DEED(action=action), targets=targets)


THEN = Phrase("clause.then", "{first}; {second}")

_IN_SECRET = Phrase("roll.in_secret", "in secret")
_BASE = Phrase("roll.base", "{name} {value}")
_MODIFIER = Phrase("roll.modifier", "{name} {value:+}")
_LEVEL = Phrase("roll.level", "{modifiers} = {level}")
_NO_LEVEL = Phrase("roll.no_level", "level 0")
_ROLLED = Phrase("roll.rolled", "rolled {result}")
_SCRIPTED = Phrase("roll.scripted", "scripted {result}")
_TOTAL = Phrase("roll.total", "a total of {total}")
_FACES = Phrase("roll.faces", "{faces:text} = {natural}")
_ON_DICE = Phrase("roll.on_dice", "{result} on {dice:text}")
_FACTOR = Phrase("roll.factor", "times {factor}")
_PLUS = Phrase("roll.plus", "{value:+}")
_SUM = Phrase("roll.sum", "{result}, {modifiers} = {total}")
_NEEDS = Phrase("roll.needs", "needs {needs}")
_OUTCOMES = glossary("miss", "hit", "failure", "success")


def roll_message(roll: Data) -> object:
    """Such as "skill 22, neck -3 = 19; rolled 4+3+5 = 12; hit"."""
    if "total" not in roll:
        return _IN_SECRET()
    modifiers = [_MODIFIER(name=name, value=n) for name, n in roll.get("modifiers", {}).items()]
    parts: list[object] = []
    if "level" in roll:
        parts.append(_level(modifiers, roll["level"]))
        modifiers = []
    parts.append((_SCRIPTED if roll.get("scripted") else _ROLLED)(result=_dice(roll, modifiers)))
    if "needs" in roll:
        parts.append(_NEEDS(needs=roll["needs"]))
    if "success" in roll:
        outcomes = ("miss", "hit") if roll["purpose"] == "attack" else ("failure", "success")
        parts.append(outcomes[roll["success"]])
    return joined(THEN, parts)


def _level(modifiers: list[Message], level: int) -> Message:
    if not modifiers:
        return _NO_LEVEL()
    base = _BASE(**modifiers[0].values)
    return _LEVEL(modifiers=[base, *modifiers[1:]], level=level) if modifiers[1:] else base


def _dice(roll: Data, modifiers: list[Message]) -> object:
    if "natural" not in roll:
        return _TOTAL(total=roll["total"])
    result = roll["natural"]
    if len(faces := roll.get("faces", ())) > 1:
        result = _FACES(faces="+".join(map(str, faces)), natural=result)
    if "level" not in roll:
        result = _ON_DICE(result=result, dice=roll["dice"])
    added = [_FACTOR(factor=roll["factor"])] if "factor" in roll else []
    added += [_PLUS(value=roll["plus"])] if "plus" in roll else []
    added += modifiers
    return _SUM(result=result, modifiers=added, total=roll["total"]) if added else result
