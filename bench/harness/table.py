"""A table of measurements, with geometric means of its ratios."""

import statistics
from dataclasses import dataclass, field

Cells = list[float | None]


@dataclass(frozen=True)
class Column:
    title: str
    layout: str
    is_ratio: bool = False


def ratio_column(title: str) -> Column:
    return Column(title, "{:.2f}x", is_ratio=True)


@dataclass(frozen=True)
class Row:
    name: str
    group: str
    cells: Cells


@dataclass
class Table:
    caption: str
    heading: str
    columns: list[Column]
    rows: list[Row] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)

    def mean_of(self, name: str, rows: list[Row]) -> Row:
        cells: Cells = []
        for index, column in enumerate(self.columns):
            values = [value for row in rows if (value := row.cells[index])]
            cells.append(statistics.geometric_mean(values) if column.is_ratio and values else None)
        return Row(name, "", cells)

    def means(self) -> list[Row]:
        """One for each group, and one for them all. Rows outside any group have no mean."""
        groups = list(dict.fromkeys(row.group for row in self.rows if row.group))
        choices = [(group, [group]) for group in groups]
        if len(groups) > 2 and groups[:2] == ["mincaml", "core"]:
            choices.append(("mincaml and core", groups[:2]))
        if len(groups) > 1:
            choices.append(("all", groups))
        return [
            self.mean_of(f"geometric mean, {name}", [row for row in self.rows if row.group in members])
            for name, members in choices
        ]

    def texts(self) -> list[list[str]]:
        lines = [[self.heading] + [column.title for column in self.columns]]
        for row in self.rows + self.means():
            cells = zip(self.columns, row.cells)
            lines.append([row.name] + ["" if cell is None else column.layout.format(cell) for column, cell in cells])
        return lines

    def plain(self) -> str:
        texts = self.texts()
        first, *widths = (max(map(len, column)) for column in zip(*texts))
        lines = ["  ".join([name.ljust(first), *map(str.rjust, cells, widths)]).rstrip() for name, *cells in texts]
        return "\n".join([self.caption, *lines, *self.failures])

    def markdown(self) -> str:
        head, *body = self.texts()
        lines = [head, ["---"] + ["--:"] * len(self.columns), *body]
        return "\n".join(["| " + " | ".join(line) + " |" for line in lines] + self.failures)
