"""Lines for a combatant's pools, square and belongings, and its coming and going."""

from tussle.messages import Message, Phrase, joined
from tussle.projections.phrases import THEN, Data, Named
from tussle.projections.timeline.cast import VALUE, Cast, Tellers, why_of
from tussle.projections.timeline.effects import OUT

_HURT = Phrase("line.damage", "{who} loses {losses} ({how}).")
_UNHURT = Phrase("line.no_damage", "{who} is not hurt ({how}).")
_LOSS = Phrase("clause.loss", "{lost} {pool}, leaving {left}")
_AND_ALSO = Phrase("clause.and_also", "{first}, and {second}")
_STEP = Phrase("clause.step", "{step}: {amount}")
_CHANGED = Phrase("clause.changed_by", "{step} makes it {amount}")
_NO_LOSS = Phrase("line.no_loss", "{who} loses no {pool} ({how}).")


def _step(step: str, amount: int, cast: Cast) -> Message:
    """A step is named for what changed the damage, unless it names a stage of it."""
    if own := cast.wording.phrases.get(f"step.{step}"):
        return own(amount=amount)
    is_a_stage = step == "damage" or step.startswith("after_")
    return (_STEP if is_a_stage else _CHANGED)(step=step, amount=amount)


def _damage(data: Data, cast: Cast) -> Message:
    who, left = cast(data["combatant"]), data["left"]
    losses = [_LOSS(lost=n, pool=pool, left=left[pool]) for pool, n in data["lost"].items() if n]
    cause = [data[field] for field in ("cause", "part") if field in data]
    amounts = data.get("steps", {})
    if amounts == {"damage": sum(data["lost"].values())}:
        amounts = {}  # Nothing changed it.
    steps = [_step(step, n, cast) for step, n in amounts.items()]
    how = joined(THEN, [cause, *steps])
    if not losses and (pools := [pool for pool in data["lost"] if pool in cast.wording.pools]):
        return _NO_LOSS(who=who, pool=pools, how=how)
    if not losses:
        return _UNHURT(who=who, how=how)
    return _HURT(who=who, losses=joined(_AND_ALSO, losses), how=how)


_RESTORED = Phrase("line.restored", "{who} now has {pools}, by {cause}.")
_NO_GAIN = Phrase("line.nothing_restored", "{who} gains nothing, and stays at {pools}{why}.")
_CARRIED = Phrase("line.pools_carried", "{who} enters the fight with {pools}.")
_POOL = Phrase("clause.pool", "{left} {pool}")
_GAIN = Phrase("clause.gain", "{left} {pool} ({gained:+})")


def _restored(data: Data, cast: Cast) -> Message:
    who, gained = cast(data["combatant"]), data["gained"]
    if data["cause"] == "carry" or not any(gained.values()):
        pools = [_POOL(left=n, pool=pool) for pool, n in data["left"].items()]
        if data["cause"] == "carry":
            return _CARRIED(who=who, pools=pools)
        return _NO_GAIN(who=who, pools=pools, why=why_of(data))
    pools = [_GAIN(left=n, pool=pool, gained=gained[pool]) for pool, n in data["left"].items()]
    return _RESTORED(who=who, pools=pools, cause=data["cause"])


_MOVED = Phrase("line.moved", "{who} moves from {start:square} to {end:square}{why}.")


def _moved(data: Data, cast: Cast) -> Message:
    who = cast(data["combatant"])
    return _MOVED(who=who, start=data["from"], end=data["to"], why=why_of(data, "move"))


_FACED = Phrase("line.faced", "{who} turns to face {way}{why}.")
_WAYS = {
    (x, y): Phrase(f"clause.facing_{name}", name.replace("_", "-"))
    for y, row in ((-1, "north"), (0, ""), (1, "south"))
    for x, column in ((-1, "west"), (0, ""), (1, "east"))
    if (name := f"{row}_{column}".strip("_"))
}


def _faced(data: Data, cast: Cast) -> Message:
    x, y = data["direction"]
    return _FACED(who=cast(data["combatant"]), way=_WAYS[x, y](), why=why_of(data, "move"))


_STOWS = Phrase("line.item_stowed", "{who} puts the {item} away{why}.")
_TAKES = Phrase("line.item_taken", "{who} takes the {item}{why}.")
_TAKES_FROM = Phrase("line.item_taken_from", "{who} takes the {item} from {other}{why}.")
_LANDS = Phrase("line.item_lands", "The {item} lands at {square}{why}.")
_DROPS = Phrase("line.item_dropped", "{who} drops the {item} at {square}{why}.")
_GONE = Phrase("line.item_gone", "The {item} is gone ({cause}).")


def _item_moved(data: Data, cast: Cast) -> Message:
    item = data["item"]
    if data.get("stowed"):
        return _STOWS(who=cast(data["to"]), item=item, why=why_of(data, "stow"))
    if "to" in data:
        who, why = cast(data["to"]), why_of(data, "pick_up")
        if data.get("from", who.id) == who.id:
            return _TAKES(who=who, item=item, why=why)
        return _TAKES_FROM(who=who, item=item, other=cast(data["from"]), why=why)
    if "square" not in data:
        return _GONE(item=item, cause=data["cause"])
    if "from" not in data:
        return _LANDS(item=item, square=data["square"], why=why_of(data, "drop"))
    return _DROPS(
        who=cast(data["from"]), item=item, square=data["square"], why=why_of(data, "drop")
    )


_SUPPLIED = Phrase("line.supplied", "{who} now has: {supplies} ({cause}).")
_STARTS_WITH = Phrase("line.starts_with", "{who} starts with: {supplies}.")


def _supplied(data: Data, cast: Cast) -> Message:
    who, cause = cast(data["combatant"]), data["cause"]
    supplies = [VALUE(name=name, value=count) for name, count in data["supplies"].items()]
    if cause == "carry":
        return _STARTS_WITH(who=who, supplies=supplies)
    return _SUPPLIED(who=who, supplies=supplies, cause=cause)


_REVEALED = Phrase("line.revealed", "The team of {team} learns whether {who} is dead.")
_JOINED = Phrase("line.joined", "{who} joins the fight.")
_RETURNED = Phrase("line.returned", "{who} comes back into the fight, as they left it.")
_LEFT = Phrase("line.left", "{who} leaves the fight.")
_SURRENDERED = Phrase("line.surrendered", "{who} surrenders.")
_AMENDED = Phrase("line.amended", "{who}'s character is amended.")


def _revealed(data: Data, cast: Cast) -> Message:
    return _REVEALED(team=cast.team(data["team"]), who=cast(data["combatant"]))


def _joined(data: Data, cast: Cast) -> Message:
    who = Named(data["combatant"]["id"], data["combatant"]["name"])
    return (_RETURNED if "returning" in data else _JOINED)(who=who)


def _surrendered(data: Data, cast: Cast) -> Message:
    who = cast(data["combatant"])
    return OUT(who=who, cause=data["out"]) if "out" in data else _SURRENDERED(who=who)


TELLERS: Tellers = {
    "damage": ("outcome", _damage),
    "restored": ("outcome", _restored),
    "faced": ("bookkeeping", _faced),
    "moved": ("outcome", _moved),
    "item_moved": ("outcome", _item_moved),
    "supplied": ("outcome", _supplied),
    "revealed": ("outcome", _revealed),
    "joined": ("outcome", _joined),
    "left": ("outcome", lambda data, cast: _LEFT(who=cast(data["combatant"]))),
    "surrendered": ("outcome", _surrendered),
    "amended": ("outcome", lambda data, cast: _AMENDED(who=cast(data["combatant"]))),
}
