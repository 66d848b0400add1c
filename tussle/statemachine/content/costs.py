"""What an action of the content takes besides actions: supplies, pools and a cooldown."""

from tussle.events.facts import Spent, Supplied
from tussle.messages import Reason, Why
from tussle.projections.state import Combatant
from tussle.statemachine.content.library import library_of
from tussle.statemachine.content.shapes import ContentAction
from tussle.statemachine.kernel.listeners import Listener
from tussle.statemachine.kernel.moments import TurnBegun
from tussle.statemachine.kernel.ruleset import Ruleset
from tussle.statemachine.kernel.scene import Scene
from tussle.statemachine.toolkit import healing

_COOLDOWN = "_cooldown"

_NO_SUPPLY = Why("no_supply", "{who} has no {supply} left.")
_TOO_LITTLE = Why("cannot_afford", "That takes {cost} {pool}, and {who} has {left}.")
_COOLING = Why("cooling_down", "{who} cannot use that again for now. Turns to wait: {turns}.")


def _prices(
    rules: Ruleset, who: Combatant, action: ContentAction
) -> tuple[dict[str, int], dict[str, int]]:
    """Of pools, and of supplies. A name alone is a supply, unless the content has such a pool."""
    uses, pools = action.uses or {}, who.pools
    if isinstance(uses, str):
        uses, pools = {uses: 1}, dict(rules.own_pools)
    of_pools = {name: price for name, price in uses.items() if name in pools}
    return of_pools, {name: price for name, price in uses.items() if name not in pools}


def cannot_pay(rules: Ruleset, who: Combatant, name: str, action: ContentAction) -> Reason | None:
    if action.cooldown and (turns := who.marks.get(name + _COOLDOWN)):
        return _COOLING(who=who, turns=turns)
    if not action.uses:
        return None
    for prices, has in zip(_prices(rules, who, action), (who.pools, who.supplies), strict=True):
        for each, price in prices.items():
            if has is who.supplies and not has.get(each):
                return _NO_SUPPLY(who=who, supply=each)
            if has[each] < price:
                return _TOO_LITTLE(who=who, cost=price, pool=each, left=has[each])
    return None


def pay(scene: Scene, who: Combatant, name: str, action: ContentAction) -> None:
    pools, supplies = _prices(scene.rules, who, action)
    if supplies:
        scene.record(Supplied(who.id, {s: who.supplies[s] - n for s, n in supplies.items()}, name))
    if pools:
        scene.record(Spent(who.id, name, pools, {p: who.pools[p] - n for p, n in pools.items()}))
    if action.cooldown:
        between_turns = scene.state.turn not in (None, who.id)
        scene.mark(who, name + _COOLDOWN, action.cooldown + (not between_turns))


def settle_up(scene: Scene, who: Combatant, action: ContentAction) -> None:
    """Whoever pays with their last hit points still finishes the action."""
    if _prices(scene.rules, who, action)[0].keys() - scene.rules.own_pools.keys():
        healing.collapse(scene, who)


def _cool_down(scene: Scene, begun: TurnBegun) -> None:
    actions = library_of(scene.rules).content.actions
    for mark, turns in begun.who.marks.items():
        if mark.endswith(_COOLDOWN) and mark.removesuffix(_COOLDOWN) in actions:
            scene.mark(begun.who, mark, turns - 1)


COOLDOWNS = Listener("content.cooldowns", TurnBegun, _cool_down, at_once=True)
