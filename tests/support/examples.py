"""Runs the examples that commands are declared with."""

import json

ON_PROMPTS = ("answer", "cancel-prompt")


def give(table, name, fields=None, settle=True):
    """Give a command as its example does, through JSON, and answer what it asks."""
    fields = json.loads(
        json.dumps(dict(table.campaign.registry.commands[name].example if fields is None else fields))
    )
    entry = table.do(name, **fields)
    if settle:
        table.answer_all()
    return entry


def prepare(table, name):
    for step in table.campaign.registry.commands[name].after:
        if isinstance(step, str):
            prepare(table, step)
        give(table, *([step] if isinstance(step, str) else step), settle=name not in ON_PROMPTS)
