import click

from voidtable.cli.options import common
from voidtable.cli.output import print_json
from voidtable.packs import pack_schema


@click.command("schema")
@click.argument("game")
@common
def command(game: str) -> None:
    """Print the JSON Schema of a game's packs, for an editor."""
    print_json(pack_schema(game))
