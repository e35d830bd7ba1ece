from voidtable.cli.group import lazy_group

command = lazy_group(__name__, "rim", "Tools for Rim that need no campaign.")
