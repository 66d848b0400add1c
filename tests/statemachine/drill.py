"""Two rulesets with hardly any rules, which show the core by itself. See the `drills` fixture.

In `drill` a turn is all of a combatant's actions. In `relay` turns alternate. Both count the
turns and rounds of each combatant in its marks.
"""

from tussle import Fight
from tussle.events.commands import Command, Input
from tussle.rules import Action, Kit, Ruleset
from tussle.statemachine.basics.dice import Check, Dice
from tussle.statemachine.basics.table import Row, Table
from tussle.statemachine.toolkit import common

D6 = Dice(1, 6)
DEFENCES = (Command("dodge"), Command("parry", part="arm"), Command("parry", part="leg"))


class Sheet(Input, frozen=True):
    actions: int = 1
    speed: int = 0
    items: tuple[str, ...] = ()


def jab(scene, who, command):
    """Hits on 2 or more. A defence needs 4; a parry costs an action, and jabs back."""
    target = scene.state.who(command.target)
    if not scene.check(who, "attack", Check("jab", D6, needs=2)).success:
        return
    answer = scene.ask(target, "defense", DEFENCES, lambda a: cannot_defend(target, a), who)
    if answer and answer.action == "parry":
        scene.spend(target, ahead=True)
    if not answer or not scene.check(target, "defense", Check("defend", D6, needs=4)).success:
        scene.hurt(target, {"hp": scene.roll(who, "damage", Dice(2, 6), "jab")}, "jab")
    elif answer.action == "parry":
        jab(scene, target, Command("jab", target=who.id))


def cannot_defend(who, answer):
    if not who.conscious:
        return "The unconscious do not defend."
    return "The prone cannot parry." if (who.posture, answer.action) == ("prone", "parry") else None


def grab(scene, who, command):
    scene.hold(who, scene.state.who(command.target), "arm", "grab", "grab")


def cannot_grab(state, who, command):
    return "Held already." if who.grips_on(state.who(command.target)) else None


def count(scene, who, mark, more=1):
    scene.mark(who, mark, who.marks.get(mark, 0) + more)


class Drill(Ruleset):
    name = "drill"
    sheet = Sheet
    holds = Table(
        "hold", Row("grab", "free", "held"), Row("release", "held", "free"), resting="free"
    )
    core_version = 1
    records = (
        Action("jab", jab, common.at_those_within(1, "jab"), common.no_objection, ("target",)),
        Action("grab", grab, common.at_those_within(1, "grab"), cannot_grab, ("target",)),
        Action("heave", lambda *_: None, common.just("heave"), common.no_objection, cost=2),
        common.RELEASE,
        common.STAND,
        common.PICK_UP,
        common.DROP,
        common.PASS,
    )
    answers = ("dodge", "parry")
    vocabulary = {"part": ("arm", "leg")}
    dice_for = {"attack": D6, "defense": D6, "damage": None, "initiative": D6}

    def kit(self, sheet, house_rules):
        return Kit({"hp": 100, "fp": 10}, sheet.items)

    def initiative(self, scene, who):
        return who.sheet.read_as(Sheet).speed

    def damage(self, scene, who, command):
        scene.hurt(who, {"hp": command.amount}, "game_master")

    def actions_per_round(self, who):
        return who.sheet.read_as(Sheet).actions

    def start_turn(self, scene, who):
        count(scene, who, "started")

    def end_turn(self, scene, who):
        count(scene, who, "ended")

    def end_round(self, scene, who):
        count(scene, who, "rounds")

    def actions_lost(self, scene, who, lost):
        count(scene, who, "lost", lost)


class Relay(Drill):
    name = "relay"
    alternating = True
    initiative_each_round = True

    def initiative(self, scene, who):
        return scene.roll(who, "initiative", D6, "initiative")


DRILL, RELAY = Drill(), Relay()


class Clock:
    def __init__(self):
        self.now = 1_000_000

    def __call__(self):
        return self.now


def drill(ruleset="drill", *, ana=None, bo=None, cy=None, clock=None, seed=1, **options):
    """Ana, then Bo, then Cy if he has a sheet."""
    sheets = {"ana": ana or {}, "bo": bo or {}} | ({} if cy is None else {"cy": cy})
    setup = {
        "ruleset": ruleset,
        "combatants": [{"id": id, "name": id.title(), "sheet": s} for id, s in sheets.items()],
        "options": {"order": list(sheets)} | options,
    }
    return Fight(setup, seed=seed, clock=clock or Clock())


def prompted(**options):
    """A fight in which Bo must answer Ana's jab."""
    fight = drill(**options)
    fight.act("ana", "jab", target="bo", rolls={"ana.attack": 6})
    return fight


def gm(fight, action, **fields):
    return fight.send({"action": action, **fields})


def become(fight, id, condition):
    return gm(fight, "set_condition", target=id, condition=condition)


def of(fight, id):
    return fight.state["combatants"][id]


def data(events, kind):
    return [event["data"] for event in events if event["type"] == kind]
