import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tussle import Fight
from tussle.errors import Invalid
from tussle.rulesets.three_d6.gcs import import_character
from tussle.scenarios.characters import read_sheet

GUARD = Path(__file__).with_name("guard.gcs").read_text(encoding="utf-8")
ARMS = {"left_arm", "right_arm", "left_hand", "right_hand"}
LEGS = {"left_leg", "right_leg", "left_foot", "right_foot"}


def guard(**changes):
    return json.loads(GUARD) | changes


def sheet_of(document):
    """The imported sheet, once the ruleset has accepted it."""
    sheet = import_character(document).sheet
    Fight({"ruleset": "3d6", "combatants": [{"id": "a", "sheet": sheet}]})
    return sheet


def body(*locations):
    rows = [{"id": id, "table_name": name, "calc": {"dr": dr}} for id, name, dr in locations]
    return {"body_type": {"locations": rows}}


def attributes(**values):
    return [{"attr_id": id, "calc": {"value": value}} for id, value in values.items()]


def test_attributes_and_active_traits_carry_over():
    wanted = {"st": 12, "dx": 11, "ht": 13, "iq": 9, "will": 11, "per": 12, "hp": 15, "fp": 14}
    wanted |= {"thrust": "1d-1", "swing": "1d+2", "attacks": 2, "hard_to_kill": 2}
    assert wanted.items() <= sheet_of(guard()).items()


def test_skills_are_found_at_any_depth():
    assert sheet_of(guard())["skills"] == {"sumo_wrestling": 14, "fast_draw_epee": 12}


def test_a_shield_counts_once_in_each_defence():
    sheet = sheet_of(guard())
    assert [sheet.get(name) for name in ("db", "dodge", "parry", "block")] == [0, 8, 10, None]
    assert (sheet["weapons"][2]["db"], sheet["weapons"][2]["block"]) == (1, 9)


def item(*features, **fields):
    return {"description": "Thing", "equipped": True, "features": list(features), **fields}


def test_a_shields_conditional_bonus_is_in_none_of_the_figures():
    situation = "to Dodge, Parry & Block from the front"
    bash = {"calc": {"level": 12, "damage": "1d cr", "block": "9"}}
    bonus = {"type": "conditional_modifier", "situation": situation, "amount": 2}
    sheet = sheet_of(guard(equipment=[item(bonus, weapons=[bash])]))
    shield = sheet["weapons"][0]
    assert (sheet["dodge"], shield["db"], shield["block"], shield["in_hand"]) == (10, 2, 9, True)


@pytest.mark.parametrize(("fields", "db"), [({}, 0), ({"switched_on": True}, 3)])
def test_a_worn_bonus_goes_by_the_items_level_and_counts_while_switched_on(fields, db):
    bonus = {"type": "attribute_bonus", "amount": 1, "per_level": True, "switchable": True}
    bonuses = [bonus | {"attribute": name} for name in ("dodge", "parry", "block")]
    assert sheet_of(guard(equipment=[item(*bonuses, level=3, **fields)]))["db"] == db


def test_speed_size_arms_and_traits_carry_over():
    small = {"type": "attribute_bonus", "attribute": "sm", "amount": -1}
    names = ["High Pain Threshold", "Doesn't Breathe", "Constriction Attack"]
    traits = [
        {"name": "Extra Arm", "levels": 2, "features": [small]},
        *({"name": n} for n in names),
    ]
    values = attributes(st=10, dx=10, ht=10, basic_speed=6.25)
    document = guard(traits=traits, attributes=values, profile={"SM": -3})
    wanted = {"speed": 6.25, "size": -4, "arms": 4}
    wanted["traits"] = ["high_pain_threshold", "no_breath", "constrictor"]
    assert wanted.items() <= sheet_of(document).items()
    assert not any("traits" in note for note in import_character(document).left_out)


@pytest.mark.parametrize(
    ("attack", "wanted"),
    [
        ({"id": "Wabc", "range": "0.5/2 mi"}, {"range": 3520}),
        ({"id": "Wabc"}, {"range": 10}),
        ({"type": "ranged_weapon"}, {"range": 10}),
        ({"id": "wabc", "range": "5", "reach": "1,2"}, {"reach": 2}),
        ({"calc": {"level": 9, "damage": "1d cr nw"}}, {"wounds": False}),
    ],
)
def test_an_attack_keeps_its_kind_its_range_and_its_chosen_name(attack, wanted):
    attack = {"calc": {"level": 9, "damage": "1d cr"}} | attack
    trait = {"name": "Big @Part@", "replacements": {"Part": "Tail"}, "weapons": [attack]}
    [weapon] = sheet_of(guard(traits=[trait], equipment=[]))["weapons"]
    assert (wanted | {"id": "big_tail"}).items() <= weapon.items()


def test_wounds_go_into_the_carry_and_do_not_halve_move_and_dodge_twice():
    values = attributes(hp=10, st=10, dx=10, ht=10, fp=10, basic_speed=5, basic_move=5)
    values[0]["damage"] = 8
    halved = guard()["calc"] | {"move": [3, 2, 1, 1, 1], "dodge": [4, 3, 2, 1, 1], "dodge_bonus": 0}
    imported = import_character(guard(attributes=values, equipment=[], calc=halved))
    assert [imported.sheet[name] for name in ("hp", "move", "dodge")] == [10, 5, 8]
    assert imported.carry == {"pools": {"hp": 2}}


@pytest.mark.parametrize("name", ["guard.gcs.json", "guard.json"])
def test_a_file_is_known_by_what_it_holds(tmp_path, name):
    (tmp_path / name).write_text(GUARD, encoding="utf-8")
    combatant = read_sheet(tmp_path / name).combatant
    assert (combatant["id"], combatant["sheet"]) == ("guard", sheet_of(guard()))


@pytest.mark.parametrize(("kit", "move", "dodge"), [("7 lb", 6, 9), ("18 kg", 4, 8), ("37", 3, 7)])
def test_the_load_carried_slows_move_and_dodge(kit, move, dodge):
    document = guard()  # Basic Lift is 29 lb, and the weapons weigh 22.
    document["equipment"][-1]["calc"]["extended_weight"] = kit
    sheet = sheet_of(document)
    assert (sheet["move"], sheet["dodge"]) == (move, dodge)


@pytest.mark.parametrize("torso", ['["torso"]', '[" Torso"]'])
def test_each_locations_dr_is_split_by_its_source(torso):
    assert sheet_of(json.loads(GUARD.replace('["torso"]', torso)))["armor"] == [
        {"dr": 4, "kind": "flexible", "parts": ["torso"]},
        {"dr": 3, "kind": "rigid", "parts": ["torso"]},
        {"dr": 1, "kind": "natural"},
    ]


@pytest.mark.parametrize(
    ("name", "kind"), [("Force Field", "force_field"), ("Tough Skin", "flexible")]
)
def test_a_modifier_changes_the_kind_of_a_traits_dr(name, kind):
    document = guard(equipment=[], settings=body(("torso", "Torso", 1)))
    document["traits"][0]["children"][2]["modifiers"] = [{"name": name}]
    assert sheet_of(document)["armor"] == [{"dr": 1, "kind": kind}]


def test_the_best_melee_weapon_and_the_shield_start_in_hand():
    assert sheet_of(guard())["weapons"] == [
        {"id": "short_bow", "damage": "1d-1", "type": "impaling", "skill": 10, "range": 1180,
         "parry": None, "material": "wood", "in_hand": False},
        {"id": "halberd", "damage": "1d+7", "type": "cutting", "skill": 13, "reach": 3,
         "parry": 9, "material": "metal", "in_hand": True},
        {"id": "wooden_shield", "damage": "1d-1", "type": "crushing", "skill": 12, "reach": 1,
         "parry": None, "db": 1, "block": 9, "material": "wood", "in_hand": True},
        {"id": "bite", "damage": "1d-2", "type": "crushing", "skill": 11, "reach": 1,
         "parry": None, "natural": True},
    ]  # fmt: skip


def test_weapons_of_one_name_get_their_own_ids():
    bow = guard()["equipment"][0]
    names = ["Bow", "Bow 2", "Bow", "弓"]
    sheet = sheet_of(guard(traits=[], equipment=[bow | {"description": name} for name in names]))
    assert [weapon["id"] for weapon in sheet["weapons"]] == ["bow", "bow_2", "bow_3", "weapon"]


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("2d+1x3 cr", ("2d+1x3", "crushing")),
        ("2d(2) pi+", ("2d", "piercing")),
        ("1d burn/point", None),
        ("1d ctrl", None),
        ("Special", None),
    ],
)
def test_damage_with_no_rule_here_is_listed(written, kept):
    horn = {"name": "Horn", "weapons": [{"calc": {"level": 9, "damage": written}}]}
    imported = import_character(guard(traits=[horn], equipment=[]))
    weapons = [(each["damage"], each["type"]) for each in imported.sheet.get("weapons", [])]
    assert weapons == ([kept] if kept else [])
    assert any(written in note for note in imported.left_out) == (written != "2d+1x3 cr")


def test_what_is_left_out_is_listed():
    assert import_character(guard()).left_out == [
        "hit locations: Skull",
        "DR that differs against: crushing",
        "other use: Halberd, Thrust (1d+2 imp)",
        "attack whose damage has no rule here: Natural Attacks, Glare (1d tox)",
        "traits, apart from their bonuses and attacks: Luck",
        "spells: Spark",
        "equipment: Spare Knife",
    ]


def test_a_quadruped_has_no_arms_and_the_dr_of_its_weaker_legs():
    legs = [("leg", "Foreleg", 3), ("leg", "Hindleg", 2), ("foot", "Foot", 0)]
    document = guard(equipment=[], settings=body(("torso", "", 0), ("neck", "", 0), *legs))
    sheet = sheet_of(document)
    assert (set(sheet["missing_parts"]), sheet["clothed"]) == (ARMS, False)
    assert sheet["armor"] == [{"dr": 2, "kind": "natural", "parts": ["right_leg", "left_leg"]}]
    assert any("DR above 2" in note for note in import_character(document).left_out)


def test_an_ooze_is_all_torso():
    sheet = sheet_of(guard(equipment=[], settings=body(("eye", "Eye", 0), ("ooze", "Ooze", 5))))
    assert set(sheet["missing_parts"]) == {"neck", *ARMS, *LEGS}
    assert sheet["armor"] == [{"dr": 5, "kind": "natural"}]


def test_tentacles_can_grip():
    sheet = sheet_of(guard(settings=body(("torso", "", 0), ("tentacle", "Tentacle", 0))))
    assert set(sheet["missing_parts"]) == {"neck", *LEGS}


@pytest.mark.parametrize(
    ("trait", "missing"),
    [
        ({"name": "One Arm"}, {"left_arm", "left_hand"}),
        ({"name": "No Legs (Slithers)"}, LEGS),
        ({"name": "Injury Tolerance", "modifiers": [{"name": "No Neck"}]}, {"neck"}),
        ({"name": "Injury Tolerance", "modifiers": [{"name": "No Neck", "disabled": True}]}, set()),
    ],
)
def test_a_trait_can_take_parts_away(trait, missing):
    assert set(sheet_of(guard(traits=[trait])).get("missing_parts", ())) == missing


@pytest.mark.parametrize("zeros", [{}, {"st": 0, "fp": 0}])
def test_no_st_and_no_fp_are_null(zeros):
    sheet = sheet_of(guard(attributes=attributes(dx=10, ht=10, hp=7, **zeros)))
    assert (sheet["st"], sheet["fp"], sheet["hp"]) == (None, None, 7)


def test_an_older_file_gives_the_same_sheet():
    renamed = {
        '"traits"': '"advantages"',
        '"body_type"': '"hit_locations"',
        '"local_notes"': '"notes"',
        '"locations": ["torso"]': '"location": "torso"',
        '"levels": 2, "calc": {"current_level": 2}': '"levels": "2"',
        '{"all": 1}': "1",
        '"Kit", "quantity": 1': '"Kit"',
    }
    text = GUARD
    for new, old in renamed.items():
        assert new in text
        text = text.replace(new, old)
    assert sheet_of(json.loads(text)) == sheet_of(guard())


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ({"version": 1, "ST": 10, "profile": {}}, "no calculated values.*current GCS"),
        (guard(attributes=[{"attr_id": "dx", "adj": 1}]), "no calculated DX.*current GCS"),
        (guard(skills=3), r"\$.skills"),
        ({"version": 5, "rows": []}, "not a GCS character"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(document, message):
    with pytest.raises(Invalid, match=message):
        import_character(document)


def slots(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list):
            yield from slots(value)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.integers(0, 10**6), st.sampled_from([None, "", "nan", "9" * 50, -1, 10**39, 0.5, [], {}]))
def test_a_damaged_file_is_imported_or_refused(where, junk):
    document = guard()
    places = list(slots(document))
    parent, key = places[where % len(places)]
    parent[key] = junk
    try:
        sheet = import_character(document).sheet
    except Invalid:
        return
    assert sheet["hp"] >= 1
