from math import ceil

import click

from voidtable.cli.options import common, wants_json
from voidtable.cli.output import bar, print_json
from voidtable.dice.distribution import distribution

MAX_ROWS = 40


@click.command("odds", context_settings={"ignore_unknown_options": True})
@click.argument("expression", nargs=-1, required=True)
@common
def command(expression: tuple[str, ...]) -> None:
    """The exact odds of a dice formula."""
    odds = distribution(" ".join(expression))
    outcomes, chance = odds.outcomes, odds.chance
    if wants_json():
        summary = {"formula": odds.formula, "min": odds.min, "max": odds.max, "mean": odds.mean}
        print_json({**summary, **({} if chance is None else {"pass": chance}), "outcomes": outcomes})
        return
    passes = "" if chance is None else f", passes {chance:.2%}"
    most = "no limit" if odds.max is None else odds.max
    click.echo(f"{odds.formula}: {odds.min} to {most}, mean {odds.mean:g}{passes}")
    totals = list(outcomes)
    if len(totals) > MAX_ROWS:
        likeliest = max(outcomes.values())
        totals = [total for total in totals if outcomes[total] > likeliest / 10_000]
    size = ceil(len(totals) / MAX_ROWS)
    groups = [totals[start : start + size] for start in range(0, len(totals), size)]
    shares = [sum(outcomes[total] for total in group) for group in groups]
    for group, share in zip(groups, shares, strict=True):
        label = f"{group[0]} to {group[-1]}" if len(group) > 1 else group[0]
        click.echo(f"{label:>14} {share:8.2%} {bar(share / max(shares))}")
