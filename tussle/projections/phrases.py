"""Commands and rolls in plain words. A field that the reader may not see is simply missing."""

from collections.abc import Callable, Mapping
from typing import Any

Data = Mapping[str, Any]
Names = Callable[[str], str]

_SHORT = {"hp", "fp", "sdc", "st", "dx", "ht", "iq", "dr", "db", "ps", "pp", "pe"}


def words(slug: str) -> str:
    return " ".join(word.upper() if word in _SHORT else word for word in slug.split("_"))


def square(at: Any) -> str:
    return f"[{at[0]}, {at[1]}]"


def describe_command(command: Data, name: Names) -> str:
    """Such as "grapple Bo (neck, using telekinesis)"."""
    text = words(command["action"])
    if aimed := [command["target"]] if "target" in command else command.get("targets"):
        linked = " from" if command["action"] == "break_free" else ""
        text += f"{linked} {', '.join(map(name, aimed))}"
    if joining := command.get("combatant"):
        text += f" {joining.get('name', joining['id'])}"
    if "into" in command:
        text += f" into {name(command['into'])}"
    if "onto" in command:
        text += f" onto {square(command['onto'])}"
    if "to" in command:
        text += f" {'after moving ' if aimed else ''}to {square(command['to'])}"
    shown = [field for field in _DETAILS if field in command]
    if "skill" in shown and command["skill"] == command.get("weapon"):
        shown.remove("skill")
    details = [_DETAILS[field](command[field]) for field in shown]
    return f"{text} ({', '.join(details)})" if details else text


_DETAILS: dict[str, Callable[[Any], str]] = {
    "amount": str,
    "type": words,
    "pool": words,
    "condition": words,
    "attack": words,
    "weapon": "with the {}".format,
    "item": "the {}".format,
    "part": words,
    "skill": words,
    "using": lambda how: f"using {words(how)}",
    "pace": words,
    "declare": lambda what: f"declaring {words(what)}",
    "lethal": lambda lethal: "lethal" if lethal else "not lethal",
    "then_to": lambda at: f"then to {square(at)}",
    "direct": lambda direct: "direct" if direct else "not direct",
    "turns": lambda count: f"for {count} turn{'s' * (count != 1)}",
    "rounds": lambda count: f"for {count} round{'s' * (count != 1)}",
    "clear": lambda conditions: f"lifting {' and '.join(map(words, conditions))}",
    "situation": " and ".join,
    "params": lambda params: ", ".join(f"{words(k)} {v}" for k, v in params.items()),
}


def describe_roll(roll: Data) -> str:
    """Such as "skill 22, neck -3 = 19; rolled 4+3+5 = 12; hit"."""
    if "total" not in roll:
        return "in secret"
    modifiers = [(words(name), value) for name, value in roll.get("modifiers", {}).items()]
    parts = []
    if "level" in roll:
        named = [f"{name} {value:{'+' if n else ''}}" for n, (name, value) in enumerate(modifiers)]
        summed = f" = {roll['level']}" if len(named) > 1 else ""
        parts.append(", ".join(named) + summed if named else "level 0")
        modifiers = []
    parts.append(_dice(roll, modifiers))
    if "needs" in roll:
        parts.append(f"needs {roll['needs']}")
    if "success" in roll:
        outcomes = ("miss", "hit") if roll["purpose"] == "attack" else ("failure", "success")
        parts.append(outcomes[roll["success"]])
    return "; ".join(parts)


def _dice(roll: Data, modifiers: list[tuple[str, int]]) -> str:
    verb = "scripted" if roll.get("scripted") else "rolled"
    if "natural" not in roll:
        return f"{verb} a total of {roll['total']}"
    faces = roll.get("faces", ())
    text = f"{verb} {'+'.join(map(str, faces))} = " if len(faces) > 1 else f"{verb} "
    text += str(roll["natural"]) if "level" in roll else f"{roll['natural']} on {roll['dice']}"
    added = [f"times {roll['factor']}"] if "factor" in roll else []
    added += [f"{roll['plus']:+}"] if "plus" in roll else []
    added += [f"{name} {value:+}" for name, value in modifiers]
    return f"{text}, {', '.join(added)} = {roll['total']}" if added else text
