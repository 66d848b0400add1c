"""What a person does and sees on the viewer's pages."""

import re
import time
from pathlib import Path
from urllib.parse import quote

from playwright.sync_api import expect

from tests.audit.forgeries import KEYRING
from tests.services import KEY
from tests.setups import GRAPPLE
from tussle.viewer.export import standalone_page

# Bo's dodge is 8, so 12 fails and he is grappled.
FAILED_DODGE = (
    GRAPPLE | {"rolls": {"ana.attack": 10, "bo.defense": 12}},
    {"actor": "bo", "action": "dodge"},
)
PHONE = {"width": 390, "height": 720}
END = {"action": "end"}
SQUARE_AT = """(board, [x, y]) => {
  const point = new DOMPoint(100 * x, 100 * y).matrixTransform(board.getScreenCTM());
  return [point.x, point.y];
}"""


def played(fight, *commands):
    for command in commands:
        fight.send(command)
    return fight


def seq_of(fight, type):
    return next(event["seq"] for event in fight.events() if event["type"] == type)


def sign_in(page, credential):
    page.get_by_label("Key or token").fill(credential)
    page.keyboard.press("Enter")


def visit(page, fight, credential=KEY, tail=""):
    page.goto(f"{fight.api.url}/#/fights/{quote(fight.id, safe='')}{tail}")
    sign_in(page, credential)
    expect(timeline(page)).to_be_visible()


def visit_as_bo(page, fight):
    visit(page, fight, fight.api.token("player", fight.id, ["bo"]))


def take_seat(page, fight, id):
    """By a link, as a friend does."""
    token = fight.api.token("player", fight.id, [id])
    page.goto(f"{fight.api.url}/#/fights/{fight.id}/join/{token}")
    expect(timeline(page)).to_be_visible()


def ready(page):
    expect(play(page).locator(".choosing")).not_to_have_attribute("aria-busy", "true")


def click_square(page, square):
    ready(page)
    page.mouse.click(*play(page).locator(".board").evaluate(SQUARE_AT, square))


def visit_file(page, bundle, folder, tail=""):
    file = folder / "fight.html"
    file.write_text(standalone_page(bundle, KEYRING), encoding="utf-8")
    page.goto(file.as_uri() + tail)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def option(page, name):
    """An option, by the start of its label."""
    return play(page).locator(".option:visible").filter(has_text=re.compile(f"^{re.escape(name)}"))


def confirm(page):
    return play(page).locator(".confirm button")


def choose(page, name):
    option(page, name).click()
    confirm(page).click()


def play(page):
    return page.get_by_role("region", name="Play", exact=True)


def headline(page):
    return play(page).get_by_role("heading", level=2)


def recap(page):
    return page.get_by_role("list", name="What just happened").get_by_role("listitem")


def sent(fight, after=0):
    """The commands that a fight has accepted."""
    events = fight.events(after=after)
    return [event["data"]["command"] for event in events if event["type"] == "command"]


def lose_replies(page, pattern, count):
    """The next requests reach the service, but their replies do not reach the page."""

    def lose(route):
        route.fetch()
        route.abort()

    page.route(pattern, lose, times=count)


def timeline(page):
    return page.get_by_role("group", name="Events")


def rows(page, text=None):
    return timeline(page).locator(".row").filter(has_text=text)


def chosen(page):
    return timeline(page).locator("[aria-current]")


def glance(page):
    return page.get_by_role("region", name="At a glance")


def tab(page, name):
    page.get_by_role("tab", name=name).click()
    return page.get_by_role("tabpanel", name=name)


def lit(page, name, machine):
    card = page.get_by_role("group", name=name, exact=True)
    return card.get_by_role("list", name=machine).locator("[aria-current]")


def download(page, name, folder):
    with page.expect_download() as saved:
        button(page, name).click()
    file = Path(folder, saved.value.suggested_filename)
    saved.value.save_as(file)
    return file


def download_secrets(page, name, folder):
    """Says yes to the question about a file that shows sheets."""
    button(page, name).click()
    return download(page, "Download it anyway", folder)


def forgive(page, text):
    """Takes the browser's own log of a request that the test meant to fail out of the faults."""
    deadline = time.monotonic() + 20
    while not any(text in fault for fault in page.faults):
        assert time.monotonic() < deadline, page.faults
        page.wait_for_timeout(20)
    page.faults[:] = [fault for fault in page.faults if text not in fault]
