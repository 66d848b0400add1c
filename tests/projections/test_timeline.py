import pytest

from tussle.events import facts as f
from tussle.events.codec import Event
from tussle.events.commands import CombatantSetup, Command, Order
from tussle.projections.event_views import event_document
from tussle.projections.timeline import narrate
from tussle.statemachine.basics.machines import MACHINES

ANA = f.Entrant("ana", "Ana", "red", (0, 0), {}, {"hp": 10})
GRAB = Command("grapple", "ana", target="bo", part="neck", using="telekinesis")
ANSWERS = (
    Command("parry", part="left_arm"),
    Command("parry", part="right_arm"),
    Command("decline"),
)
SKILL = {"skill": 22, "neck": -3}
TRIP = Command("trip", "ana", "bo")


def sent(*words, **fields):
    return f.Commanded(Command(*words, **fields), "gm")


LINES = [
    (f.Faced("ana", (-1, 1), "move"), "Ana turns to face south-west."),
    (f.Created("x", "3d6", 1, "", (ANA,), f.Terms()), "A fight under the 3d6 rules begins: Ana."),
    (f.Commanded(GRAB, "gm"), "Ana: grapple Bo (neck, using telekinesis)."),
    (f.Commanded(Command("break_free", "bo", target="ana"), "gm"), "Bo: break free from Ana."),
    (
        f.Commanded(Command("decline", "bo"), "deadline"),
        "Bo: decline. Time ran out, so this default was taken.",
    ),
    (
        f.Commanded(Command("choke", "ana", target="bo", to=(0, 1)), "gm"),
        "Ana: choke Bo after moving to [0, 1].",
    ),
    (
        f.Commanded(Command("strike", "ana", "bo", attack="kick", to=(0, 1)), "gm"),
        "Ana: strike Bo (kick) after moving to [0, 1].",
    ),
    (f.Commanded(Command("neck_snap", "ana", "bo"), "gm"), "Ana: neck snap on Bo."),
    (f.Commanded(Command("pick_up", "ana", item="sword"), "gm"), "Ana: pick up the sword."),
    (f.Commanded(Command("end_round"), "gm"), "The game master: end the round."),
    (
        f.Commanded(Command("join", combatant=CombatantSetup("cy", {}, "Cy")), "gm"),
        "The game master: bring Cy into the fight.",
    ),
    (
        f.Rolled("ana", "attack", "grapple", "3d6", 12, 12, (4, 3, 5), 0, SKILL, 19, success=True),
        "Ana rolls attack (grapple): skill 22, neck -3 = 19; rolled 4+3+5 = 12; hit.",
    ),
    (
        f.Rolled("bo", "defense", "dodge", "1d20", 9, 11, (9,), 0, {"pp": 2}, None, 12, False),
        "Bo rolls defence (dodge): rolled 9 on 1d20, PP +2 = 11; needs 12; failure.",
    ),
    (
        f.Rolled("ana", "damage", "shove", "3d6", 10, 13, plus=3, scripted=True),
        "Ana rolls damage (shove): scripted 10 on 3d6, +3 = 13.",
    ),
    (
        f.Rolled("bo", "damage", "fire", "1d6", 2, -2, (2,), -4),
        "Bo rolls damage (fire): rolled 2 on 1d6, -4 = -2; damage is never less than 0.",
    ),
    (
        f.Rolled("bo", "contest", "trip", "1d6", 2, 2, (2,)),
        "Bo rolls in the contest (trip): rolled 2 on 1d6.",
    ),
    (f.Contested("trip", "ana", "bo", 2, "ana"), "Ana wins the contest (trip) by 2."),
    (
        f.Contested("trip", "ana", "bo", 2, "bo"),
        "Bo wins the contest by 2, so Ana's attempt (trip) fails.",
    ),
    (f.Contested("trip", "ana", "bo", 0), "The contest (trip) is a tie, and the attempt fails."),
    (
        f.Prompted("p9", "bo", "defense", ANSWERS, "decline", "ana"),
        "Bo is asked for a defence against Ana: parry, decline.",
    ),
    (
        f.Transitioned("posture", "bo", "fall", "standing", "prone", "major_wound"),
        "Bo falls prone (major wound).",
    ),
    (f.Transitioned("posture", "bo", "stand", "prone", "standing", "stand"), "Bo stands up."),
    (f.Transitioned("awareness", "bo", "die", "dead", "dead", "injury"), "Bo is still dead."),
    (
        f.Transitioned("hold", "bo", "grapple", "free", "grappled", "grapple", "ana", "left_arm"),
        "Bo is grappled by Ana, by the left arm.",
    ),
    (
        f.Transitioned("hold", "bo", "release", "choked", "free", "death", "ana", "neck"),
        "Ana no longer holds Bo's neck (death).",
    ),
    (
        f.Damaged("bo", "choke", {"hp": 3}, {"hp": 7}, {"damage": 5, "after_dr": 2}, part="neck"),
        "Bo loses 3 HP, leaving 7 (choke, neck; damage: 5; after DR: 2).",
    ),
    (
        f.Damaged("bo", "strike", {"hp": 3}, {"hp": 7}, {"damage": 3}),
        "Bo loses 3 HP, leaving 7 (strike).",
    ),
    (f.Damaged("bo", "strike", {"hp": 0}, {"hp": 7}), "Bo is not hurt (strike)."),
    (f.Restored("bo", "healing", {"hp": 2}, {"hp": 9}), "Bo now has 9 HP (+2), by healing."),
    (f.Moved("bo", (0, 0), (1, -1), "move"), "Bo moves from [0, 0] to [1, -1]."),
    (f.Moved("bo", (1, 0), (4, 0), "knockback"), "Bo moves from [1, 0] to [4, 0] (knockback)."),
    (
        f.ItemMoved("axe", "bo", "disarm", "bo", square=(1, 0)),
        "Bo drops the axe at [1, 0] (disarm).",
    ),
    (f.ItemMoved("axe", "bo", "pick_up", to="ana"), "Ana takes the axe."),
    (f.ItemMoved("axe", "bo", "disarm", "bo", "ana"), "Ana takes the axe from Bo (disarm)."),
    (f.ItemMoved("axe", "bo", "fire", "bo"), "The axe is gone (fire)."),
    (f.Marked("bo", "shock", 3), "Bo is marked: shock (3)."),
    (f.Marked("bo", "shock", 0), "Bo is no longer marked: shock."),
    (f.ActionsSpent("bo", 1, skips=2), "Bo has 1 action left, and will miss 2 turns."),
    (
        f.ActionsSpent("bo", 0, borrowed=1),
        "Bo has 0 actions left, having borrowed 1 from the next round.",
    ),
    (f.RoundStarted(2, {}, ("bo", "ana")), "Round 2. The order is Bo, Ana."),
    (f.TurnStarted("bo", skipped=True), "Bo's turn is skipped."),
    (f.TurnStarted(None), "Nobody could act in this round. The game master moves the fight on."),
    (f.ClockSet(deadline=86_400_000), "Time runs out at 1970-01-02 00:00:00 UTC."),
    (f.ClockSet(left_ms=2500), "The clock stops with 2.5 seconds left."),
    (f.Revealed("bo", "red"), "The team of red learns whether Bo is dead."),
    (f.Joined(ANA), "Ana joins the fight."),
    (f.Left("bo"), "Bo leaves the fight."),
    (f.Surrendered("bo"), "Bo surrenders."),
    (
        f.Delegated("bo", (Order("dodge"),), autopilot=True),
        "Bo is on autopilot (plain), and has standing orders: dodge.",
    ),
    (f.Paused(), "The fight is paused."),
    (f.Resumed(), "The fight goes on."),
    (f.Noted("mod", "Lag", about=4), "Note by mod on event 4: Lag"),
    (f.Noted("mod", "Lag", None, True, "bo"), "Correction by mod, making Bo the winner: Lag"),
    (f.Finished("last_team", "", "ana"), "The fight ends. The winner is Ana."),
    (
        f.StatusSet("bo", "poisoned", "turns", 2, by="ana"),
        'Bo\'s status "poisoned" comes from Ana and lasts 2 more turns.',
    ),
    (f.Remarked("bo", "no_defence", values={"why": "pinned"}), "Bo: no defence, why pinned."),
    (f.Supplied("bo", {"potion": 1}, "drink"), "Bo now has: potion 1 (drink)."),
    (f.Supplied("bo", {"potion": 2}, "carry"), "Bo starts with: potion 2."),
    (f.Amended("bo", meta={}), "Bo's character is amended."),
    (
        f.Resulted("x", 2, "last_team", "ana", 7, False, {}, {}),
        "The result, in revision 2: the winner is Ana in round 7.",
    ),
    (
        f.Resulted("x", 2, "last_team", None, 7, False, {}, {}, void=True),
        "The result, in revision 2: the fight is void.",
    ),
    (
        f.Noted("mod", "Cheat", None, True, void=True),
        "Correction by mod, making the fight void: Cheat",
    ),
    (f.Finished("rounds", ""), "The last round is over, and the fight ends."),
    (f.Finished("ring_out", "", "ana"), "The fight ends (ring out). The winner is Ana."),
    (f.Joined(ANA, returning=True), "Ana comes back into the fight, as they left it."),
    (f.Delegated("bo"), "Bo is not on autopilot, and has no standing orders."),
    (sent("autopilot", "bo"), "Bo: turn the autopilot on."),
    (sent("autopilot", "bo", enabled=False), "Bo: turn the autopilot off."),
    (sent("autopilot", target="bo"), "The game master: turn the autopilot on for Bo."),
    (sent("maintain", "ana", target="bo"), "Ana: keep up the hold on Bo."),
    (sent("paralysis", "ana", target="bo"), "Ana: paralysis on Bo."),
    (
        sent("set_condition", target="bo", condition="clear"),
        "The game master: make Bo clear of fire.",
    ),
    (
        f.StatusSet("bo", "bleeding", "turns", 1, 2, "ana"),
        'Bo\'s status "bleeding" comes from Ana, is at level 2 and lasts 1 more turn.',
    ),
    (sent("leave", "ana"), "Ana: leave the fight."),
    (sent("leave", target="ana"), "The game master: take Ana out of the fight."),
    (
        sent("set_condition", target="bo", condition="prone", rounds=2),
        "The game master: make Bo prone (for 2 rounds).",
    ),
    (sent("move", "ana", to=(1, 1), face=(0, 1)), "Ana: move to [1, 1] (then facing [0, 1])."),
    (
        sent(
            "strike",
            "ana",
            target="bo",
            weapon="axe",
            part="left_arm",
            situation=("behind", "unaware"),
        ),
        "Ana: strike Bo (with the axe, at the left arm, from behind and by surprise).",
    ),
    (sent("trip", "ana", target="bo", skill="staff"), "Ana: trip Bo (rolling staff)."),
    (
        f.Commanded(Command("end_round"), "deadline"),
        "The clock: end the round. Time ran out, so this default was taken.",
    ),
    (f.Faced("bo", (1, -1), "move"), "Bo turns to face north-east."),
    (f.Faced("bo", (0, 1), "dodge"), "Bo turns to face south (dodge)."),
    (
        f.Restored("bo", "healing", {"hp": 0}, {"hp": 9}),
        "Bo gains nothing, and stays at 9 HP (healing).",
    ),
    (f.Restored("bo", "carry", {"hp": -3}, {"hp": 7}), "Bo enters the fight with 7 HP."),
    (
        f.Transitioned("posture", "bo", "fall", "standing", "prone", "carry"),
        "Bo is prone (from before this fight).",
    ),
    (
        f.Transitioned("posture", "bo", "kneel", "prone", "kneeling", "stand"),
        "Bo rises to a kneel.",
    ),
    (
        f.Transitioned("dazed", "bo", "expire", "dazed", "groggy", "duration_over"),
        "Bo is groggy (their time as dazed is up).",
    ),
    (
        f.Transitioned("dazed", "bo", "again", "dazed", "dazed", "slap"),
        "Bo is dazed all over again (slap).",
    ),
    (
        f.StatusSet("bo", "dazed", "turns", 0),
        'Bo\'s status "dazed" lasts to the end of their turn.',
    ),
    (
        f.StatusSet("bo", "dazed", "rounds", 1),
        'Bo\'s status "dazed" lasts until a round next ends.',
    ),
    (
        f.StatusSet("bo", "burning", "turns", 1, lasting=True),
        'Bo\'s status "burning" lasts 1 more turn, and after that until something ends it.',
    ),
    (
        f.StatusSet("bo", "burning", lasting=True),
        'Bo\'s status "burning" lasts until something ends it.',
    ),
    (f.StatusSet("bo", "shock", level=2), 'Bo\'s status "shock" is at level 2.'),
    (f.StatusSet("bo", "shock"), 'Bo\'s status "shock" has no timer or level any more.'),
    (f.BeatStarted(2, ("ana", "bo")), "Beat 2. To choose: Ana, Bo."),
    (f.Awaited(("bo",)), "Still to choose: Bo."),
    (f.Awaited((), missed=("bo",)), "No choice came in time from Bo, so they pass the round."),
    (f.Chosen("ana", TRIP, "gm"), "Ana chooses: trip Bo."),
    (
        f.Deferred(Command("heal", target="bo", amount=2), "gm", round=1),
        "The game master: heal Bo (2). It waits until this exchange is over.",
    ),
    (
        f.Dropped(TRIP, "out_of_reach", {}, "Bo is too far.", "ana"),
        "Ana's choice, trip Bo, is no longer allowed, and is lost. Bo is too far.",
    ),
    (
        f.Spent("ana", "fireball", {"mana": 3}, {"mana": 7}),
        "Ana spends 3 mana, leaving 7 (fireball).",
    ),
    (f.Zoned(1, "pit", "dig", ((2, 0),)), "A zone (pit) now covers [2, 0]."),
    (
        f.Zoned(1, "fog", "mist", ((1, 0), (3, 0), (2, 0)), until=4),
        "A zone (fog) now covers 3 squares between [1, 0] and [3, 0], until the end of round 4.",
    ),
    (f.Zoned(1, "fog", "duration_over"), "A zone (fog) is gone."),
    (f.Adjusted("bo", {"st": 14}), "Statuses change what Bo's sheet gives for: ST."),
    (f.Adjusted("bo"), "No status changes Bo's sheet any more."),
    (f.Surrendered("bo", "ring_out"), "Bo is out of the fight (ring out)."),
    (
        f.Transitioned("position", "bo", "mount", "guard", "mount", "pass_guard", "ana", "torso"),
        "Ana now has Bo in mount (pass guard).",
    ),
    (
        f.Transitioned("position", "bo", "reverse", "none", "guard", "sweep", "ana", "torso"),
        "Ana reverses the hold, and now has Bo in guard.",
    ),
    (
        f.Transitioned("thorny", "bo", "reveal", "thorny", "thorny", "thorny"),
        "Bo turns out to be thorny.",
    ),
    (f.Marked("bo", "fireball_cooldown", 2), "Bo can use fireball again in 2 turns."),
    (f.Marked("bo", "fireball_cooldown", 0), "Bo can use fireball again."),
    (f.Transitioned("dazed", "bo", "clear", "dazed", "none", "dazed"), "Bo is no longer dazed."),
    (f.Undone(4, 9), "Events 4 to 9 are undone, and no longer count."),
]


def told(fact):
    [line] = narrate([event_document("x", Event(1, 1, 0, b"", fact))], {"ana": "Ana", "bo": "Bo"})
    return line["text"]


@pytest.mark.parametrize(("fact", "text"), LINES, ids=[text for _, text in LINES])
def test_an_event_is_told_in_plain_words(fact, text):
    assert told(fact) == text


def test_every_type_of_event_has_an_example_above():
    assert {type(fact) for fact, _ in LINES} == set(f.BY_TYPE.values())


def test_every_change_of_a_machine_has_words_that_tell_it_from_the_others():
    states = {}
    for table in MACHINES:
        for (source, trigger), to in table.moves.items():
            text = told(f.Transitioned(table.name, "bo", trigger, source, to, trigger))
            assert "_" not in text
            assert states.setdefault(text, to) == to


def test_a_turn_that_will_be_missed_is_part_of_the_story():
    spent = [f.ActionsSpent("bo", 2, skips=1), f.ActionsSpent("bo", 2)]
    lines = narrate([event_document("x", Event(1, 1, 0, b"", fact)) for fact in spent], {})
    assert [line["role"] for line in lines] == ["outcome", "bookkeeping"]


def lines_of(facts, **more):
    events = [
        event_document("x", Event(1, n, 10 * n, b"", fact)) for n, fact in enumerate(facts, 1)
    ]
    return narrate(events, {}, **more)


def test_events_that_are_alike_keep_their_own_seq_and_time():
    lines = lines_of([f.Paused(), f.Resumed(), f.Paused()])
    assert [(line["seq"], line["at"]) for line in lines] == [(1, 10), (2, 20), (3, 30)]


def test_lines_that_were_undone_say_so_but_a_note_stays():
    facts = [f.Paused(), f.Paused(), sent("note"), f.Noted("mod", "Lag"), *[f.Paused()] * 4]
    lines = lines_of(facts, undone=[(2, 5), (7, 7)])
    assert [line["seq"] for line in lines if line.get("undone")] == [2, 5, 7]


def test_the_refusal_of_a_dropped_command_keeps_its_own_key():
    [line] = lines_of([f.Dropped(TRIP, "too_far", {"squares": 3}, "Bo is too far.")])
    assert line["params"]["why"]["params"]["refusal"] == {
        "key": "too_far",
        "params": {"squares": 3},
    }


def test_healing_that_changes_nothing_is_no_part_of_the_story():
    lines = lines_of([f.Restored("bo", "resting", {"hp": n}, {"hp": 9}) for n in (0, 1)])
    assert [line["role"] for line in lines] == ["bookkeeping", "outcome"]
