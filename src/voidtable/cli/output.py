"""Printing. The libraries are imported where they are used, since each costs more than a roll."""

from collections.abc import Iterable, Sequence

import click


def print_json(value: object) -> None:
    import msgspec

    click.echo(msgspec.json.format(msgspec.json.encode(value)))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], title: str = "") -> None:
    """Cells are plain text: markup and control characters in a user's words do nothing."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    from voidtable.engine.names import printable

    table = Table(*headings, box=box.SIMPLE_HEAD, show_header=any(headings), show_edge=False, pad_edge=False)
    for column in table.columns:
        column.overflow = "fold"
    for row in rows:
        table.add_row(*(Text(printable(str(cell))) for cell in row))
    console = Console()
    if title:
        console.print(Text(printable(title), "bold"))
    console.print(table)


def bar(share: float, width: int = 30) -> str:
    return "█" * round(share * width)
