"""A report as one SVG picture that needs no script, font or other file."""

from math import ceil
from xml.etree.ElementTree import Element, SubElement, tostring

from rich.cells import cell_len

from tussle.messages import words
from tussle.printable import printable
from tussle.simulation.report import Lengths, Report, Share, percent

_WIDTH, _MARGIN, _ROW = 840, 28, 26
_BARS_AT, _BARS_WIDTH = 370, 280
_MOST_ROWS, _MOST_COLUMNS = 10, 40
_COLOURS = ("#2f6db5", "#d9822b", "#2e9577", "#a5569f", "#b8443c", "#5aa9d6")
_INK, _FAINT, _GREY, _TRACK = "#1d2430", "#5b6472", "#98a1ae", "#edf0f4"


def chart(report: Report) -> str:
    picture = _Picture(report.title)
    picture.line(report.title, size=20)
    picture.line(report.caption, fill=_FAINT)

    colours = {side.team: _COLOURS[n % len(_COLOURS)] for n, side in enumerate(report.sides)}
    names = {side.team: side.name for side in report.sides}
    picture.heading("Who wins, with 95% intervals")
    picture.bars([(side.name, side.wins, colours[side.team]) for side in report.sides], every=True)
    cut_off = f"Cut off after round {report.round_limit}"
    picture.bars([("Draw", report.draws, _GREY), (cut_off, report.unfinished, _GREY)])
    if lengths := report.rounds:
        picture.heading(f"Rounds: median {lengths.median}, nine in ten over by {lengths.p90}")
        picture.histogram(lengths)
    if report.endings:
        picture.heading("How it ends: what last hurt the loser, and their state")
        rows = []
        for end in report.endings:
            how = f"{words(end.cause)}, {words(end.state)}"
            label = f"{_fitted(names[end.winner], 110)} wins: {how}"
            rows.append((label, end.share, colours[end.winner]))
        picture.bars(rows)
    if report.conditions:
        picture.heading("How often the first side to suffer a condition lost")
        lost = [(words(each.name), each.first_to_suffer_lost) for each in report.conditions]
        picture.bars([(f"{name}, in {share.of:,} fights", share, _GREY) for name, share in lost])
    return picture.finish()


def _fitted(text: str, pixels: int, size: int = 13) -> str:
    """Cut short by a generous guess at its width, since the reader's font is not known."""
    text, room = printable(text), pixels / size - 1
    for n, letter in enumerate(text):
        if letter in "WMwm@%" or cell_len(letter) > 1:
            room -= 1.05
        else:
            room -= 0.42 if letter in " .,:'fijlrt" else 0.8 if letter.isupper() else 0.65
        if room < 0:
            return f"{text[:n]}…"
    return text


class _Picture:
    """Drawn from the top down."""

    def __init__(self, title: str) -> None:
        self._root = Element("svg", xmlns="http://www.w3.org/2000/svg", role="img")
        SubElement(self._root, "title").text = printable(title)
        self._add("rect", width="100%", height="100%", fill="#fff")
        self._y = 14

    def line(self, text: str, size: int = 13, fill: str = _INK) -> None:
        self._y += size + 9
        self._text(
            _fitted(text, _WIDTH - 2 * _MARGIN, size), _MARGIN, self._y, font_size=size, fill=fill
        )

    def heading(self, text: str) -> None:
        self._y += 40
        self._text(text, _MARGIN, self._y, font_size=15, font_weight=600)
        self._y += 4

    def bars(self, rows: list[tuple[str, Share, str]], *, every: bool = False) -> None:
        shown = rows if every else rows[:_MOST_ROWS]
        for label, share, colour in shown:
            self._y += _ROW
            top, middle = self._y - 14, self._y - 5
            low, high = (_BARS_AT + _BARS_WIDTH * end for end in (share.low, share.high))
            self._text(_fitted(label, _BARS_AT - _MARGIN), _MARGIN, self._y)
            for part, fill in ((1, _TRACK), (share.rate or 0, colour)):
                self._add("rect", x=_BARS_AT, y=top, width=_BARS_WIDTH * part, height=18, fill=fill)
            whisker = f"M{low:.1f} {middle - 4}v8m0 -4H{high:.1f}m0 -4v8"
            self._add("path", d=whisker, stroke=_INK, fill="none")
            self._text(percent(share), _BARS_AT + _BARS_WIDTH + 56, self._y, text_anchor="end")
            interval = f"{share.low * 100:.1f} to {share.high * 100:.1f}"
            self._text(interval, _WIDTH - _MARGIN, self._y, text_anchor="end", fill=_FAINT)
        if len(shown) < len(rows):
            self.line(f"and {len(rows) - len(shown)} rarer", fill=_FAINT)

    def histogram(self, lengths: Lengths) -> None:
        span = ceil(lengths.longest / _MOST_COLUMNS)
        columns = [0] * max(ceil(lengths.longest / span), 10)
        for rounds, count in lengths.histogram.items():
            columns[(rounds - 1) // span] += count
        width, tallest = (_WIDTH - 2 * _MARGIN) / len(columns), max(columns)
        self._y += 140
        for n, count in enumerate(columns):
            x, height = _MARGIN + n * width, max(110 * count / tallest, bool(count))
            self._add("rect", x=x, y=self._y - height, width=width - 2, height=height, fill=_GREY)
            centred = {"text_anchor": "middle", "fill": _FAINT, "font_size": 11}
            if n % ceil(len(columns) / (20 if span == 1 else 10)) == 0:
                label = f"{n * span + 1}-{n * span + span}" if span > 1 else str(n + 1)
                self._text(label, x + width / 2 - 1, self._y + 15, **centred)
            if n == columns.index(tallest):
                peak = f"{count / sum(columns):.0%}"
                self._text(peak, x + width / 2 - 1, self._y - height - 5, **centred)
        self._add("path", d=f"M{_MARGIN} {self._y}H{_WIDTH - _MARGIN}", stroke=_FAINT)
        self._y += 12

    def finish(self) -> str:
        height = self._y + _MARGIN
        self._root.attrib |= {
            "viewBox": f"0 0 {_WIDTH} {height}",
            "width": str(_WIDTH),
            "height": str(height),
            "font-family": "system-ui, sans-serif",
            "font-size": "13",
            "fill": _INK,
        }
        return tostring(self._root, encoding="unicode") + "\n"

    def _text(self, text: str, x: float, y: float, **attributes: object) -> None:
        self._add("text", x=x, y=y, **attributes).text = text

    def _add(self, tag: str, **attributes: object) -> Element:
        written = {
            name.replace("_", "-"): f"{value:.1f}" if isinstance(value, float) else str(value)
            for name, value in attributes.items()
        }
        return SubElement(self._root, tag, written)
