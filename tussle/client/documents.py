"""The types of the client's results."""

from typing import Any

from tussle.projections.documents import (
    EventDocument,
    LineDocument,
    OptionDocument,
    Participant,
    StateDocument,
    Summary,
)
from tussle.protocol.consumers import FeedReply as FeedPage
from tussle.protocol.disputes import Branch as Outcome
from tussle.protocol.disputes import (
    Difference,
    Refusal,
)
from tussle.protocol.disputes import ForkReply as Fork
from tussle.protocol.disputes import SearchReply as SearchPage
from tussle.protocol.fights import CommandReply as Played
from tussle.protocol.fights import CreationReply as Creation
from tussle.protocol.fights import OptionsReply as Offer
from tussle.protocol.fights import Receipt
from tussle.protocol.luck import CombatantLuck, Distribution, Luck, Total
from tussle.protocol.operations import ArchivalReply as Archival
from tussle.protocol.operations import Sweep
from tussle.protocol.tokens import Grant, Issued

Failure = dict[str, Any]
Listed = dict[str, Any]
PublicKey = dict[str, Any]
Report = dict[str, Any]
"""These have the fields of the records of the same names in `tussle.protocol`."""

__all__ = [
    "Archival",
    "CombatantLuck",
    "Creation",
    "Difference",
    "Distribution",
    "EventDocument",
    "Failure",
    "FeedPage",
    "Fork",
    "Grant",
    "Issued",
    "LineDocument",
    "Listed",
    "Luck",
    "Offer",
    "OptionDocument",
    "Outcome",
    "Participant",
    "Played",
    "PublicKey",
    "Receipt",
    "Refusal",
    "Report",
    "SearchPage",
    "StateDocument",
    "Summary",
    "Sweep",
    "Total",
]
