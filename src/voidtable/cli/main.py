"""The `voidtable` command."""

import io
import sys

import click

from voidtable.cli.group import LazyGroup
from voidtable.cli.options import common
from voidtable.errors import StorageError, VoidtableError


class _Commands(LazyGroup):
    package = "voidtable.cli.commands"


@click.group(
    cls=_Commands, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(package_name="voidtable")
@common
@click.pass_context
def voidtable(ctx: click.Context) -> None:
    """A table companion for Rim and Hoshiko. With no command, it starts the table."""
    if ctx.invoked_subcommand is None:
        ctx.invoke(_Commands().get_command(ctx, "serve"))


def main() -> None:
    # A console that lacks a character should not stop a roll.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        sys.exit(voidtable.main(prog_name="voidtable", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as asked:
        click.echo(asked.format_message())
    except (VoidtableError, click.ClickException) as error:
        from voidtable.engine.names import printable

        cause = error.format_message() if isinstance(error, click.ClickException) else str(error)
        click.echo(f"voidtable: {' '.join(printable(cause).split())}", err=True)
        sys.exit(1 if isinstance(error, StorageError) else 2)
    except click.Abort:
        sys.exit(130)
