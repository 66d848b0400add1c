import re

from tests.setups import duel
from tests.viewer.reader import END
from tussle.statemachine import registry
from tussle.viewer.assets import assets


def test_the_viewer_needs_no_key_and_may_load_only_from_its_own_host(site):
    reply = site.get("/", headers={"Authorization": "Bearer none"})
    assert reply.headers["content-type"] == "text/html; charset=utf-8"
    policy = dict(
        part.split(" ", 1) for part in reply.headers["content-security-policy"].split("; ")
    )
    assert policy["default-src"] == policy["frame-ancestors"] == "'none'"
    assert set(policy.values()) == {"'none'", "'self'", "'script'"}


def test_only_the_viewers_own_files_are_served(site):
    assert site.get("/viewer/app.js").headers["content-type"].startswith("text/javascript")
    for name in "missing.js", "export.py", "..%2Fexport.py":
        assert site.get(f"/viewer/{name}").status_code == 404


def test_a_player_gets_the_page_once_the_fight_has_ended(start):
    fight = start(duel(secrets="until_end"))
    player = fight.seen_by("player", "bo")
    assert player.get("/page").status_code == 403
    fight.send(END)
    disposition = player.get("/page").headers["content-disposition"]
    assert disposition == f'attachment; filename="{fight.id}.html"'


def test_the_viewer_names_no_ruleset():
    names = "|".join(map(re.escape, registry.names()))
    assert [
        name for name, text in assets().items() if re.search(rf"\b({names})\b", text.decode())
    ] == []
