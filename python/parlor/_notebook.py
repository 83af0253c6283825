"""Results as HTML, for notebooks."""

import html
import math
from collections.abc import Iterable
from typing import Any, TypeAlias

Table: TypeAlias = list[dict[str, Any]]

PLOT_WIDTH, PLOT_HEIGHT = 420, 220
# An exploitability of 0 has no place on a logarithmic axis.
LEAST_PLOTTED = 1e-12


def frame(page: str) -> str:
    """A frame keeps the page's styles from the notebook's. It grows to fit where scripts run."""
    source = page.replace("&", "&amp;").replace('"', "&quot;")
    fit = "this.style.height = this.contentDocument.documentElement.scrollHeight + 'px'"
    style = "width: 100%; height: 40rem; border: 0"
    return f'<iframe title="report" style="{style}" onload="{fit}" srcdoc="{source}"></iframe>'


def tables(summary: dict[str, Any]) -> str:
    """A table for each list of rows in `summary`, and one for all its other keys."""
    listed = {key: rows for key, rows in summary.items() if _is_table(rows)}
    grids = [
        _row("th", rows[0]) + "".join(_row("td", row.values()) for row in rows)
        for rows in listed.values()
    ]
    rest = "".join(_row("td", [key, value]) for key, value in summary.items() if key not in listed)
    return "".join(f"<table>{grid}</table>" for grid in [*grids, rest])


def convergence_plot(rows: Table) -> str:
    """Exploitability by iteration, on logarithmic axes."""
    xs = [math.log10(row["iteration"]) for row in rows]
    ys = [math.log10(max(row["exploitability"], LEAST_PLOTTED)) for row in rows]
    right, top = max(1, math.ceil(xs[-1])), math.floor(max(ys)) + 1
    bottom = math.floor(min(ys))

    def across(x: float) -> float:
        return round(PLOT_WIDTH * x / right, 1)

    def down(y: float) -> float:
        return round(PLOT_HEIGHT * (top - y) / (top - bottom), 1)

    parts = [_label("exploitability, by iteration", PLOT_WIDTH / 2, -18, "middle")]
    for power in range(right + 1):
        parts.append(_label(f"{10**power:g}", across(power), PLOT_HEIGHT + 18, "middle"))
    for power in range(bottom, top + 1):
        parts.append(_label(f"{10.0**power:g}", -8, down(power) + 4, "end"))
        parts.append(f'<path d="M0 {down(power)}h{PLOT_WIDTH}" stroke="#8885"/>')
    points = " ".join(f"{across(x)},{down(y)}" for x, y in zip(xs, ys, strict=True))
    parts.append(f'<polyline points="{points}" fill="none" stroke="#0072b2" stroke-width="2"/>')
    box = f'viewBox="-60 -40 {PLOT_WIDTH + 90} {PLOT_HEIGHT + 70}" width="{PLOT_WIDTH + 90}"'
    return f'<svg {box} font-size="12" fill="currentColor">{"".join(parts)}</svg>'


def _label(text: str, x: float, y: float, anchor: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{text}</text>'


def _is_table(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _row(tag: str, cells: Iterable[Any]) -> str:
    inner = "".join(f"<{tag}>{html.escape(_text(cell))}</{tag}>" for cell in cells)
    return f"<tr>{inner}</tr>"


def _text(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_text(item)}" for key, item in value.items())
    if isinstance(value, list):
        return ", ".join(map(_text, value))
    return f"{value:.6g}" if isinstance(value, float) else str(value)
