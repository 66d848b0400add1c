"""`brawl`: one side punches, and the other may duck."""

from typing import Annotated

from tussle.rules import (
    Action,
    Check,
    Combatant,
    Command,
    Dice,
    Encounter,
    Input,
    Kit,
    Meta,
    Overlay,
    Ruleset,
    Scene,
    Table,
    common,
    plain,
    rule,
)

D6 = Dice(1, 6)
DUCK = Command("duck")


class Sheet(Input, frozen=True):
    grit: Annotated[int, Meta(ge=1, le=100)]
    might: Annotated[int, Meta(ge=0, le=3)] = 0


class HouseRules(Input, frozen=True):
    duck_needs: Annotated[int, Meta(ge=1, le=6)] = 5


def punch(scene: Scene, who: Combatant, command: Command) -> None:
    target = scene.state.who(command.target)
    attack = Check("punch", D6, {"might": who.sheet.read_as(Sheet).might}, needs=4)
    hits = scene.check(who, "attack", attack).success and not ducks(scene, target, who)
    if hits and scene.succeeds(target):
        hurt(scene, target, scene.roll(who, "damage", D6, "punch"), "punch", who.id)


def cannot_punch(state: Encounter, who: Combatant, command: Command) -> str | None:
    return common.out_of_reach(who, state.who(command.target), 1)


near = common.at_those_within(1, "punch")
PUNCH = Action("punch", punch, near, cannot_punch, needs=("target",), can_fail=True)


@rule
def cannot_duck(state: Encounter, who: Combatant) -> str | None:
    return f"{who.name} cannot duck while prone." if who.posture == "prone" else None


def ducks(scene: Scene, who: Combatant, attacker: Combatant) -> bool:
    reason = cannot_duck(scene.state, who)
    if scene.ask(who, "defense", [DUCK], lambda answer: reason, against=attacker) is None:
        return False
    needs = scene.state.house_rules.read_as(HouseRules).duck_needs
    return bool(scene.check(who, "defense", Check("duck", D6, needs=needs)).success)


@rule
def hurt(scene: Scene, who: Combatant, amount: int, cause: str, by: str | None) -> None:
    dealer = scene.state.combatants.get(by or "")
    amount = scene.harm(who, amount, cause, by=dealer).amount
    scene.hurt(who, {"hp": amount}, cause, by=dealer)
    if who.pools["hp"] <= 0:
        scene.change_if_possible(who, "knock_out", "out_of_grit")
    elif amount >= 5:
        scene.change_if_possible(who, "fall", "heavy_blow")


class Brawl(Ruleset):
    name = "brawl"
    version = 4
    core_version = 3
    sheet = Sheet
    house_rules = HouseRules
    holds = Table("hold", resting="free")
    records = (PUNCH, common.STAND, common.PASS)
    answers = ("duck",)
    dice_for = dict.fromkeys(("initiative", "attack", "defense", "damage"), D6)

    def kit(self, sheet: Sheet, house_rules: HouseRules) -> Kit:
        return Kit({"hp": sheet.grit})

    def initiative(self, scene: Scene, who: Combatant) -> int:
        return scene.roll(who, "initiative", D6, "initiative")

    def damage(self, scene: Scene, who: Combatant, command: Command) -> None:
        hurt(scene, who, command.amount or 0, common.cause_of(command), command.by)


VERSION_3 = Overlay(version=3, core_version=2)
VERSION_2 = Overlay(version=2, core_version=1)
VERSION_1 = Overlay(version=1)


@VERSION_2.replaces(hurt)
def hurt_by_nobody(scene: Scene, who: Combatant, amount: int, cause: str, by: str | None) -> None:
    plain(hurt)(scene, who, amount, cause, None)


@VERSION_1.replaces(cannot_duck)
def let_the_prone_duck(state: Encounter, who: Combatant) -> str | None:
    return None if who.conscious else f"{who.name} is out cold."


RULESET = Brawl().preceded_by(VERSION_3, VERSION_2, VERSION_1)
