from voidtable.cli.group import lazy_group

command = lazy_group(__name__, "pack", "Check homebrew packs, or print their schema.")
