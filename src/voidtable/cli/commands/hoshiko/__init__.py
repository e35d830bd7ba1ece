from voidtable.cli.group import lazy_group

command = lazy_group(__name__, "hoshiko", "Tools for Hoshiko that need no campaign.")
