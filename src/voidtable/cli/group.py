"""A group whose sub-commands are the modules of a package, each with a `command`."""

from importlib import import_module

import click


class LazyGroup(click.Group):
    package = ""

    def list_commands(self, ctx: click.Context) -> list[str]:
        from pkgutil import iter_modules

        return sorted(
            module.name.rstrip("_") for module in iter_modules(import_module(self.package).__path__)
        )

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        from keyword import iskeyword

        name = cmd_name.lower()
        module = f"{self.package}.{name}{'_' * iskeyword(name)}"
        try:
            command: click.Command | None = import_module(module).command if name.isalpha() else None
        except ModuleNotFoundError as missing:
            if missing.name != module:
                raise
            command = None
        if command:
            return command
        from voidtable.engine.names import match

        return self.get_command(
            ctx, match(cmd_name, self.list_commands(ctx), "command", lambda each: (each,))
        )


def lazy_group(package: str, name: str, help: str) -> LazyGroup:
    group = LazyGroup(name, help=help)
    group.package = package
    return group
