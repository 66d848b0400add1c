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
    Ruleset,
    Scene,
    Table,
    common,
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
    if not scene.check(who, "attack", attack).success or ducks(scene, target, who):
        return
    hurt(scene, target, scene.roll(who, "damage", D6, "punch"), "punch")


def cannot_punch(state: Encounter, who: Combatant, command: Command) -> str | None:
    return common.out_of_reach(who, state.who(command.target), 1)


def ducks(scene: Scene, who: Combatant, attacker: Combatant) -> bool:
    def objection(answer: Command) -> str | None:
        if not who.conscious:
            return f"{who.name} is out cold."
        # Version 1 let the prone duck, and its fights must still play out as they did.
        if who.posture == "prone" and scene.rules.version >= 2:
            return f"{who.name} cannot duck while prone."
        return None

    if scene.ask(who, "defense", [DUCK], objection, against=attacker) is None:
        return False
    needs = scene.state.house_rules.read_as(HouseRules).duck_needs
    return bool(scene.check(who, "defense", Check("duck", D6, needs=needs)).success)


def hurt(scene: Scene, who: Combatant, amount: int, cause: str) -> None:
    scene.hurt(who, {"hp": amount}, cause)
    if who.pools["hp"] <= 0:
        scene.change(who, "knock_out", "out_of_grit")
    elif amount >= 5:
        scene.change(who, "fall", "heavy_blow")


class Brawl(Ruleset):
    name = "brawl"
    sheet = Sheet
    house_rules = HouseRules
    holds = Table("hold", resting="free")
    core_version = 1
    records = (
        Action("punch", punch, common.at_those_within(1, "punch"), cannot_punch, needs=("target",)),
        common.STAND,
        common.PASS,
    )
    answers = ("duck",)
    dice_for = dict.fromkeys(("initiative", "attack", "defense", "damage"), D6)

    def __init__(self, version: int, *earlier: Ruleset) -> None:
        self.version, self.earlier = version, earlier

    def kit(self, sheet: Sheet, house_rules: HouseRules) -> Kit:
        return Kit({"hp": sheet.grit})

    def initiative(self, scene: Scene, who: Combatant) -> int:
        return scene.roll(who, "initiative", D6, "initiative")

    def damage(self, scene: Scene, who: Combatant, command: Command) -> None:
        hurt(scene, who, command.amount or 0, "game_master")


RULESET = Brawl(2, Brawl(1))
