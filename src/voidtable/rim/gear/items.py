"""Items as the packs describe them, and as someone carries them."""

from decimal import Decimal
from enum import IntEnum
from typing import Annotated, Literal

from msgspec import Meta, Struct

from voidtable.engine.packs import MONEY, PackEntry
from voidtable.rim.attributes import Attributes

Count = Annotated[int, Meta(ge=0, le=999)]
# The sides of a supply die; 0 is none, or used up.
Supply = Literal[0, 4, 6, 8, 10, 12, 20]
# What an item does when a rule looks for it.
Effect = Literal[
    "ammunition",
    "rations",
    "medkit",
    "tourniquet",
    "adrenaline",
    "comms",
    "oxygen",
    "tools",
    "luxury",
    "holtzmann",
    "plasma",
    "nanites",
    "black-box",
    "skill-soft",
    "shielding",
    "radiation-proof",
    "warmth",
    "cooling",
]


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


class Dose(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """What taking a drug does."""

    calms: Annotated[Count, Meta(title="Stress removed")] = 0
    boost: Attributes = Attributes()
    lasting: Annotated[bool, Meta(title="The boost lasts until shore leave")] = False
    wakes: bool = False
    awake_hours: Annotated[Count, Meta(title="Hours without need of sleep")] = 0
    radiation_hours: Annotated[Count, Meta(title="Hours of weaker radiation")] = 0
    toxic: bool = False
    addictive: bool = False
    counts_as: Annotated[str, Meta(description="The name of a drug whose dose count it shares.")] = ""


class Item(PackEntry, frozen=True):
    """A weapon, suit, drug, implant, vehicle or other gear."""

    weight: Decimal = Decimal(0)
    # Only what can be worn has one.
    worn_weight: Decimal | None = None
    cost: Annotated[int, Meta(ge=0, le=10**12), MONEY] = 0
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
    dose: Dose | None = None
    machine: Annotated[bool, Meta(description="Is set up, then fires by itself from its own magazine.")] = (
        False
    )
    implant: Annotated[Count, Meta(description="For cyberware: how many a body can take.")] = 0
    seats: Annotated[Count, Meta(description="For a vehicle, which is owned but not carried.")] = 0
    flavour: Annotated[bool, Meta(description="No rule applies: its use is for the GM to judge.")] = False

    def __post_init__(self) -> None:
        if not all(w.is_finite() and 0 <= w <= 10**6 for w in (self.weight, self.worn_weight or Decimal(0))):
            raise ValueError("a weight runs from 0 to 1,000,000")
        if self.machine and not (self.supply and self.weapon and self.weapon.type == "gun"):
            raise ValueError("a machine needs a gun and a supply die")

    @property
    def deployable(self) -> bool:
        return self.machine or bool(self.weapon and self.weapon.type == "trap")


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
    # A suit's own oxygen, and a hole in a suit or tank.
    oxygen: Supply = 0
    leak: bool = False
    # The spot where a machine or mine is set up, and the last round in which it fired.
    deployed: Annotated[int, Meta(ge=0, le=4)] | None = None
    acted: Count = 0

    @property
    def name(self) -> str:
        return self.item.name

    @property
    def weight(self) -> Decimal:
        return self.item.worn_weight or Decimal(0) if self.worn else self.item.weight

    @property
    def usable(self) -> bool:
        return not self.dropped and (self.supply > 0 or not self.item.supply)

    @property
    def working(self) -> bool:
        """Usable and, if it is made to be worn, worn."""
        return self.usable and (self.worn or self.item.worn_weight is None)


UNARMED = Carried("unarmed", Item(id="unarmed", name="Unarmed", weapon=Weapon(1, "melee", doubles=False)))
