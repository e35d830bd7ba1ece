"""The dice that rules name."""

from voidtable.dice.notation import parse

D3, D4, D6, D8 = parse("d3"), parse("d4"), parse("d6"), parse("d8")
D10, D12, D20, D100 = parse("d10"), parse("d12"), parse("d20"), parse("d100")
THREE_D6 = parse("3d6")
