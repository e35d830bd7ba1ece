"""Items as the packs describe them, and as someone carries them."""

from decimal import Decimal
from enum import IntEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from voidtable.engine.packs import PackEntry
from voidtable.rim.attributes import Attributes

Count = Annotated[int, Meta(ge=0, le=999)]
# The sides of a supply die; 0 is none, or used up.
Supply = Literal[0, 4, 6, 8, 10, 12, 20]
# What an item does when a rule looks for it.
Effect = Literal["ammunition", "rations", "medkit", "tourniquet", "adrenaline", "comms"]


class Range(IntEnum):
    TOUCH = 0
    CLOSE = 1
    FAR = 2

    @property
    def label(self) -> str:
        return self.name.lower()


class Weapon(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    wounds: Count
    # A gun is aimed or fired from the hip, an explosive is thrown, and a trap waits for its victim.
    type: Literal["gun", "melee", "explosive", "trap"] = "gun"
    best: Literal["touch", "close", "far"] = "close"
    ammunition: bool = False
    piercing: bool = False
    full_auto: bool = False
    auto_bonus: Count = 0
    vacuum: bool = False
    doubles: bool = True


class Item(PackEntry, frozen=True):
    weight: Decimal = Decimal(0)
    # Only what can be worn has one.
    worn_weight: Decimal | None = None
    cost: Annotated[int, Meta(ge=0)] = 0
    text: str = ""
    weapon: Weapon | None = None
    armour: Count = 0
    # One suit is worn at a time, and its armour is spent before any other.
    suit: bool = False
    oxygen: Supply = 0
    supply: Supply = 0
    # While worn.
    modifies: Attributes = Attributes()
    capacity: Count = 0
    effects: tuple[Effect, ...] = ()

    def __post_init__(self) -> None:
        if not all(w.is_finite() and 0 <= w <= 10**6 for w in (self.weight, self.worn_weight or Decimal(0))):
            raise ValueError("a weight runs from 0 to 1,000,000")


class Carried(Struct, frozen=True):
    """One item in someone's hands, with its own copy of the numbers."""

    id: str
    item: Item
    worn: bool = False
    supply: Supply = 0
    armour: Count = 0
    # Thrown away in a rage, and not yet picked up.
    dropped: bool = False
    # Fired in this fight, and whether ever on auto.
    fired: Literal["", "single", "auto"] = ""

    @property
    def name(self) -> str:
        return self.item.name

    @property
    def weight(self) -> Decimal:
        return self.item.worn_weight or Decimal(0) if self.worn else self.item.weight

    @property
    def usable(self) -> bool:
        return not self.dropped and (self.supply > 0 or not self.item.supply)


UNARMED = Carried("unarmed", Item(id="unarmed", name="Unarmed", weapon=Weapon(1, "melee", doubles=False)))
