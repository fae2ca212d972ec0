"""Distributions drawn for a terminal, a spreadsheet and a browser."""

from collections.abc import Sequence
from html import escape
from itertools import accumulate
from math import ceil, floor, gcd, log10
from typing import NamedTuple

from tablewright.files.grid import csv_text
from tablewright.probability.chance import Chance
from tablewright.probability.distribution import Distribution

# A tail that would print as 0.0% is gathered into the end row instead of filling the chart.
_TAIL = 0.0005
_EIGHTHS = " ▏▎▍▌▋▊▉"
# Okabe and Ito's palette, which colour-blind readers can tell apart.
_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")


class Bin(NamedTuple):
    """One row or column: a share for each distribution, None where it has no such total."""

    label: str
    shares: list[float | None]


def bins(series: Sequence[Distribution], most: int) -> list[Bin]:
    """At most `most` bins, which between them hold every listed total."""
    values = [each.values() for each in series]
    totals = sorted(set().union(*values))
    low, high = totals[0], totals[-1]
    if len(totals) > most:
        ends = [_bulk(each) for each in values]
        low, high = min(end[0] for end in ends), max(end[1] for end in ends)
    shown = [total for total in totals if low <= total <= high]
    # Totals that go up in tens need bins that do too, or some would catch more than their share.
    stride = gcd(*(total - low for total in shown)) or 1
    steps = (high - low) // stride + 1
    if len(shown) <= most < steps:
        width, starts = stride, shown
    else:
        width = stride * -(-steps // most)
        starts = list(range(low, high + 1, width))

    shares: dict[int, list[float | None]] = {start: [None] * len(series) for start in starts}
    for column, each in enumerate(values):
        for total, share in each.items():
            row = shares[low + (min(max(total, low), high) - low) // width * width]
            row[column] = (row[column] or 0) + share

    lasts = [min(start + width - stride, totals[-1]) for start in starts]
    labels = [f"{a}" if a == b else f"{a} to {b}" for a, b in zip(starts, lasts, strict=True)]
    below = totals[0] < low or any(each.min is None for each in series)
    above = totals[-1] > lasts[-1] or any(each.max is None for each in series)
    if below:
        labels[0] = f"<= {lasts[0]}"
    if above:
        labels[-1] = f">= {starts[-1]}"
    if below and above and len(labels) == 1:
        labels[0] = f"about {low}"
    return [Bin(label, row) for label, row in zip(labels, shares.values(), strict=True)]


def _bulk(values: dict[int, float]) -> tuple[int, int]:
    totals = sorted(values)
    running = list(zip(totals, accumulate(values[total] for total in totals), strict=True))
    whole = running[-1][1]
    return (
        next(total for total, share in running if share >= whole * _TAIL),
        next(total for total, share in running if share >= whole * (1 - _TAIL)),
    )


def span(distribution: Distribution) -> str:
    low, high = distribution.min, distribution.max
    if low is None:
        return "no lowest or highest total" if high is None else f"{high} or less, with no lowest total"
    if high is None:
        return f"{low} or more, with no highest total"
    return f"always {low}" if low == high else f"{low} to {high}"


def _percent(share: float | None) -> str:
    if share is None:
        return "-"
    return f"{share:.1%}" if _TAIL <= share < 1 - _TAIL or share == 1 else Chance(share).percent()


def _short(text: str, room: int) -> str:
    # XML has no way to write a control character, and a new line would break a column.
    text = "".join(c if c.isprintable() else " " for c in text)
    return text if len(text) <= room else text[: max(room - 3, 1)] + "..."


def bar(length: float, unicode: bool) -> str:
    whole, part = divmod(round(length * 8), 8)
    return ("█" * whole + _EIGHTHS[part]).rstrip() if unicode else "#" * round(length)


def histogram(series: Sequence[Distribution], *, unicode: bool) -> list[list[str | tuple[str, str]]]:
    """Lines for `Console.line`, with a column of bars for each distribution, all on one scale."""
    rows = bins(series, 40)
    tallest = max(share or 0 for row in rows for share in row.shares)
    margin = max(len("Total"), *(len(row.label) for row in rows))
    room = min(max((78 - margin) // len(series) - 9, 3), 40)
    heads = "".join(f"  {_short(each.notation, room + 7):<{room + 7}}" for each in series)
    lines: list[list[str | tuple[str, str]]] = [[(f"{'Total':>{margin}}{heads}".rstrip(), "bold")]]
    for label, shares in rows:
        line: list[str | tuple[str, str]] = []
        before = f"{label:>{margin}}"
        for share in shares:
            drawn = bar((share or 0) / tallest * room, unicode)
            line += [f"{before}  {_percent(share):>6}{' ' if drawn else ''}", (drawn, "accent")]
            before = " " * (room - len(drawn) + (not drawn))
        lines.append(line)
    return lines


def csv(series: Sequence[Distribution]) -> str:
    """A row for each total. The fraction takes two columns, as a spreadsheet reads 1/6 as a date."""
    rows: list[list[object]] = [["expression", "total", "chance", "numerator", "denominator", "error"]]
    for each in series:
        chances: list[tuple[int | str, Chance]] = [*each.outcomes().items()]
        if each.remainder is not None:
            chances.append(("other", each.remainder))
        for total, chance in chances:
            top, _, bottom = (chance.fraction() or "").partition("/")
            rows.append([each.notation, total, chance.value, top, bottom or (top and 1), chance.error])
    return csv_text(rows)


def svg(series: Sequence[Distribution]) -> str:
    columns = bins(series, 60 if len(series) < 3 else 40)
    left, width, height = 64, 700, 280
    top = 72 + 22 * len(series)
    base = top + height
    tallest = max(share or 0 for column in columns for share in column.shares)
    unit = 10 ** floor(log10(tallest / 5))
    tick = next(unit * n for n in (1, 2, 5, 10) if unit * n * 5 >= tallest * 0.999)
    ticks = ceil(tallest / tick - 0.01)
    scale, slot = height / (ticks * tick), width / len(columns)
    title = "Odds of " + " against ".join(each.notation for each in series)

    def text(x: float, y: float, words: str, style: str = "") -> str:
        return f'<text x="{x:.1f}" y="{y:.1f}" {style}>{escape(_short(words, 100))}</text>'

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 800 {base + 60}" width="800" role="img" '
        'font-family="system-ui, Helvetica, Arial, sans-serif" font-size="12" fill="#3d4450">',
        f"<title>{escape(_short(title, 300))}</title>",
        '<rect width="100%" height="100%" fill="#fff"/>',
        text(left, 36, _short(title, 60), 'font-size="20" font-weight="600" fill="#14181f"'),
    ]
    for index, each in enumerate(series):
        y = 62 + 22 * index
        key = f"{_short(each.notation, 40)}: mean {each.mean.value:,.2f}; {span(each)}"
        parts.append(f'<circle cx="{left + 6}" cy="{y - 4}" r="6" fill="{_COLOURS[index]}"/>')
        parts.append(text(left + 20, y, key, 'font-size="13"'))
    for step in range(ticks + 1):
        level = base - step * tick * scale
        parts.append(f'<path d="M{left} {level:.1f}h{width}" stroke="{"#e3e6eb" if step else "#8a92a0"}"/>')
        parts.append(text(left - 8, level + 4, f"{step * tick * 100:g}%", 'text-anchor="end"'))
    every = ceil((max(len(column.label) for column in columns) * 7 + 10) / slot)
    bar = min(slot * 0.84 / len(series), 64)
    for place, (label, shares) in enumerate(columns):
        middle = left + slot * (place + 0.5)
        for index, share in enumerate(shares):
            if share:
                tip = escape(f"{_short(series[index].notation, 40)}, {label}: {_percent(share)}")
                x = middle + bar * (index - len(series) / 2)
                parts.append(
                    f'<rect x="{x:.2f}" y="{base - share * scale:.2f}" '
                    f'width="{bar:.2f}" height="{share * scale:.2f}" rx="1.5" fill="{_COLOURS[index]}">'
                    f"<title>{tip}</title></rect>"
                )
        if place % every == 0:
            parts.append(text(middle, base + 18, label, 'text-anchor="middle"'))
    parts.append(text(left + width / 2, base + 44, "Total", 'text-anchor="middle" font-size="13"'))
    return "\n".join([*parts, "</svg>\n"])
