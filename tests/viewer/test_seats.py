"""A seat lasts, and a rematch takes everyone along."""

from playwright.sync_api import expect

from tests.services import KEY, RemoteFight
from tests.setups import duel
from tests.viewer.reader import END, button, play, sign_in


def you(page):
    return play(page).locator(".name", has_text="(you)")


def test_a_seat_survives_the_friends_link_and_a_closed_tab_and_a_rematch_takes_the_friend(
    site, open_page
):
    first, friend = open_page(), open_page()
    first.goto(f"{site.url}/#/?key={KEY}")
    first.get_by_role("combobox", name="Against").select_option(label="A friend, by link")
    button(first, "Play as Edda").click()
    link = first.get_by_label("Your friend's link").input_value()
    fight = RemoteFight(site, first.url.rpartition("/")[2])
    friend.goto(link)
    first.goto(link)
    expect(you(first)).to_contain_text("Rurik")
    button(first, "Back to your own seat").click()
    expect(you(first)).to_contain_text("Edda")
    first.goto(link)
    expect(you(first)).to_contain_text("Rurik")

    host = first.context.new_page()
    first.close()
    host.goto(site.url)
    host.get_by_role("list", name="Your seats").get_by_text("Edda vs Rurik").click()
    expect(you(host)).to_contain_text("Edda")

    fight.send(END)
    button(host, "Rematch").click()
    sign_in(host, KEY)
    expect(host.get_by_text("Your friend's page follows you here")).to_be_visible()
    assert fight.id not in host.url
    expect(friend).to_have_url(host.url)
    expect(you(friend)).to_contain_text("Rurik")
    friend.go_back()
    expect(friend.get_by_role("link", name="Go to the rematch")).to_be_visible()

    button(friend, "Sign out").click()
    friend.get_by_role("dialog").get_by_role("button", name="Sign out").click()
    expect(friend.get_by_label("Key or token")).to_be_visible()
    assert friend.evaluate("localStorage.length") == 0


def test_a_rematch_gives_only_the_same_seat_and_only_if_the_key_made_it(site):
    def follow(token):
        headers = {"Authorization": f"Bearer {token}"}
        return site.post("/viewer/fights/first/rematch", headers=headers).json()

    site.create("first", duel())
    bo, spectator = site.token("player", "first", ["bo"]), site.token("spectator", "first")
    site.create("of another", duel(labels={"viewer rematch of": "FIRST"}))
    assert follow(bo) == {}
    site.create("second", duel(labels={"viewer rematch of": "first"}))
    assert follow(bo)["id"] == follow(spectator)["id"] == "second"
    grants = RemoteFight(site, "second").read("/tokens")["tokens"]
    assert sorted((each["role"], each["combatants"]) for each in grants) == [
        ("player", ["bo"]),
        ("spectator", []),
    ]
