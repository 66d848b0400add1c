"""Everything that a ruleset's author imports. docs/writing-a-ruleset.md shows how to use it."""

from msgspec import Meta

from tussle import limits
from tussle.errors import Invalid, NotAllowed
from tussle.events import facts
from tussle.events.commands import Amount, Command, Id, Input, Number
from tussle.events.facts import Square
from tussle.events.validation import unknown
from tussle.messages import (
    AND,
    ITEM,
    OR,
    SQUARE,
    Message,
    Phrase,
    Reason,
    Why,
    endings,
    glossary,
    joined,
    literal,
    title,
    titles,
    words,
)
from tussle.projections.state import (
    Combatant,
    Encounter,
    Hold,
    Item,
    house_rules_reader,
    sheet_reader,
)
from tussle.statemachine.autopilot.habits import NOT_BY_HABIT
from tussle.statemachine.basics import reasons
from tussle.statemachine.basics.dice import Check, Dice, DiceText, Modifiers
from tussle.statemachine.basics.script import PURPOSES
from tussle.statemachine.basics.table import Row, Table
from tussle.statemachine.deciding.decide import is_spared, is_walled_off
from tussle.statemachine.kernel import facing, grid, hands, moments
from tussle.statemachine.kernel.actions import AVOIDED, Action, Objection
from tussle.statemachine.kernel.listeners import Listener
from tussle.statemachine.kernel.modifiers import Modifier, Roll, modifiers_on
from tussle.statemachine.kernel.overlay import Overlay, RuleRecord, gather, plain, rule, rules_of
from tussle.statemachine.kernel.remarks import Remark
from tussle.statemachine.kernel.ruleset import ActionCount, Imported, Kit, Ruleset
from tussle.statemachine.kernel.scene import IllegalTransition, Scene
from tussle.statemachine.kernel.statuses import Status
from tussle.statemachine.kernel.timers import forbidden, is_only_timed, is_timed, rooted
from tussle.statemachine.toolkit import common, healing, results
from tussle.statemachine.toolkit.escaping import bonds, break_free_action
from tussle.statemachine.toolkit.moving import Pace, cannot_pull_away, driven_back, move_action
from tussle.statemachine.toolkit.turns import lose_actions

__all__ = [
    "AND",
    "AVOIDED",
    "ITEM",
    "NOT_BY_HABIT",
    "OR",
    "PURPOSES",
    "SQUARE",
    "Action",
    "ActionCount",
    "Amount",
    "Check",
    "Combatant",
    "Command",
    "Dice",
    "DiceText",
    "Encounter",
    "Hold",
    "Id",
    "IllegalTransition",
    "Imported",
    "Input",
    "Invalid",
    "Item",
    "Kit",
    "Listener",
    "Message",
    "Meta",
    "Modifier",
    "Modifiers",
    "NotAllowed",
    "Number",
    "Objection",
    "Overlay",
    "Pace",
    "Phrase",
    "Reason",
    "Remark",
    "Roll",
    "Row",
    "RuleRecord",
    "Ruleset",
    "Scene",
    "Square",
    "Status",
    "Table",
    "Why",
    "bonds",
    "break_free_action",
    "cannot_pull_away",
    "common",
    "driven_back",
    "endings",
    "facing",
    "facts",
    "forbidden",
    "gather",
    "glossary",
    "grid",
    "hands",
    "healing",
    "house_rules_reader",
    "is_only_timed",
    "is_spared",
    "is_timed",
    "is_walled_off",
    "joined",
    "limits",
    "literal",
    "lose_actions",
    "modifiers_on",
    "moments",
    "move_action",
    "plain",
    "reasons",
    "results",
    "rooted",
    "rule",
    "rules_of",
    "sheet_reader",
    "title",
    "titles",
    "unknown",
    "words",
]
