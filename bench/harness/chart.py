"""A table's first ratio as a bar chart."""

import html
import math

from .table import Table

LEFT, TOP, WIDTH, STEP = 230, 56, 480, 20


def draw(table: Table) -> str:
    index = next(index for index, column in enumerate(table.columns) if column.is_ratio)
    bars = [(row.name, value, "#4878b0") for row in table.rows if (value := row.cells[index])]
    bars += [(row.name, value, "#d0782c") for row in table.means() if (value := row.cells[index])]
    limit = math.ceil(max((value for _, value, _ in bars), default=1))
    bottom = TOP + STEP * len(bars)

    def text(x: float, y: float, anchor: str, words: str) -> str:
        return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}">{html.escape(words)}</text>'

    parts = ['<rect width="100%" height="100%" fill="white"/>']
    parts.append(text(LEFT + WIDTH / 2, 20, "middle", f"{table.caption}: {table.columns[index].title}"))
    for tick in range(0, limit + 1, 1 + limit // 13):
        x = LEFT + WIDTH * tick / limit
        parts.append(f'<path d="M{x:.0f} {TOP - 6}V{bottom}" stroke="{"#555" if tick == 1 else "#ddd"}"/>')
        parts.append(text(x, TOP - 12, "middle", f"{tick}x"))
    for position, (name, value, colour) in enumerate(bars):
        y, length = TOP + STEP * position, WIDTH * value / limit
        parts.append(f'<rect x="{LEFT}" y="{y}" width="{length:.0f}" height="{STEP - 5}" fill="{colour}"/>')
        parts += [text(LEFT - 8, y + 12, "end", name), text(LEFT + length + 5, y + 12, "start", f"{value:.2f}")]
    size = f'width="{LEFT + WIDTH + 50}" height="{bottom + 10}"'
    opening = f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    return "\n".join([opening, *parts, "</svg>\n"])
