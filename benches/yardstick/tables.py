"""Lays out rows of text, plainly or as Markdown."""

from collections.abc import Sequence


def table(rows: Sequence[Sequence[str]], markdown: bool) -> str:
    """The first row is the header. The first column aligns left, the others right."""
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]

    def line(cells: Sequence[str]) -> str:
        padded = [
            cell.rjust(width) if index else cell.ljust(width)
            for index, (cell, width) in enumerate(zip(cells, widths, strict=True))
        ]
        return f"| {' | '.join(padded)} |" if markdown else "   ".join(padded).rstrip()

    lines = [line(row) for row in rows]
    if markdown:
        rule = ["-" * widths[0], *(":".rjust(width, "-") for width in widths[1:])]
        lines.insert(1, line(rule))
    return "\n".join(lines)
