import pytest

from tests.simulation.fighters import WALL, matchup, scenario
from tussle.simulation.chart import chart
from tussle.simulation.report import Tally
from tussle.simulation.workers import recaps

MARKUP = '<script>alert("&")</script>\x1b'
BOXES = """() => [...document.querySelectorAll('text')].map(text => {
    const box = text.getBBox();
    return [box.x, box.y + 2, box.x + box.width, box.y + box.height - 2];
})"""


def show(page, tmp_path, document, rounds=100):
    found, tally = matchup(tmp_path, document), Tally()
    for batch in recaps(found.setup, "s", 20, rounds, 1):
        tally.add(batch)
    report = tally.report(found, "s", rounds)
    (tmp_path / "chart.svg").write_text(chart(report), encoding="utf-8")
    page.goto((tmp_path / "chart.svg").as_uri())
    return report, page.locator("text").all_text_contents()


def test_names_stay_text_and_nothing_is_fetched(page, tmp_path):
    _, texts = show(page, tmp_path, scenario("opposed", {"id": "a", "name": MARKUP}, {"id": "b"}))
    assert '<script>alert("&")</script>\\x1b' in texts
    assert (page.locator("script").count(), len(page.urls)) == (0, 1)


def test_a_bar_is_as_long_as_its_share(page, tmp_path):
    report, _ = show(page, tmp_path, scenario("opposed"))
    track, bar = (page.locator("rect").nth(n).bounding_box()["width"] for n in (1, 2))
    assert bar / track == pytest.approx(report.sides[0].wins.count / 20, abs=0.005)


@pytest.mark.parametrize("name", ["Ana of the Long Name " * 9, "W" * 200, "剣" * 200])
def test_long_names_stay_in_the_picture_and_off_other_text_and_the_bars(page, tmp_path, name):
    show(page, tmp_path, scenario("opposed", {"id": "a", "name": name}, {"id": "b"}))
    boxes, width = page.evaluate(BOXES), page.locator("svg").bounding_box()["width"]
    assert all(left >= 0 and right <= width for left, _, right, _ in boxes)
    track = page.locator("rect").nth(1).bounding_box()
    boxes.append([track["x"], track["y"], track["x"] + track["width"], track["y"] + 18])
    for n, a in enumerate(boxes):
        assert not any(
            a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3] for b in boxes[:n]
        )


def test_a_run_in_which_no_fight_ended_still_has_a_chart(page, tmp_path):
    walls = scenario("opposed", {"id": "ana", "sheet": WALL}, {"id": "bo", "sheet": WALL})
    _, texts = show(page, tmp_path, walls, rounds=2)
    assert texts[texts.index("Cut off after round 2") + 1] == "100%"
