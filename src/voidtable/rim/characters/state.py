"""A character, and the small fighter inside it."""

from typing import Annotated, Self

from msgspec import Meta, Struct
from msgspec.structs import replace

from voidtable.engine.entities import GM, Public
from voidtable.engine.modifiers import Modifier, Modifiers, applying
from voidtable.engine.money import Account
from voidtable.engine.play import Play
from voidtable.engine.world import World
from voidtable.rim.attributes import Attribute, Attributes
from voidtable.rim.fighter import MAX_STRESS, MAX_WOUNDS, Fighter
from voidtable.rim.gear.items import Carried, Count

INJURY_PENALTY = -2
INJURY_NAMES = {
    Attribute.INTELLIGENCE: "brain damage",
    Attribute.AGILITY: "hamstrung",
    Attribute.STRENGTH: "torn muscles",
    Attribute.TOUGHNESS: "cracked ribs",
    Attribute.DEXTERITY: "ruined hand",
    Attribute.COOL: "traumatised",
}
# A fight is laid out along a line of spots. Sharing one is touch, the next is close, and beyond that is far.
SPOTS = 5
CREW_SPOT = 1
Spot = Annotated[int, Meta(ge=0, lt=SPOTS)]


class Background(Struct, frozen=True):
    reason: str = ""
    feature: str = ""
    clothing: str = ""
    pocket: str = ""
    birthplace: str = ""


class Stance(Struct, frozen=True):
    """A character's place in the fight under way."""

    spot: Spot = CREW_SPOT
    # The last round whose action is spent.
    acted: int = 0
    # A doubtful action that takes next round's.
    delayed: str = ""


class Character(Public, frozen=True):
    open_book = True

    career: str = ""
    specialisms: tuple[str, ...] = ()
    # The seat that plays the character.
    player: str = GM.value
    attributes: Attributes = Attributes()
    stress: Annotated[int, Meta(ge=0, le=MAX_STRESS)] = 0
    wounds: Annotated[int, Meta(ge=0, le=MAX_WOUNDS)] = 0
    bleeding: Annotated[int, Meta(ge=0, le=99)] = 0
    down: bool = False
    saves: Count = 0
    dead: bool = False
    rush: bool = False
    shaken: bool = False
    tremors: bool = False
    # Each serious injury, by the attribute that it lowers.
    injuries: tuple[Attribute, ...] = ()
    phobias: tuple[str, ...] = ()
    xp: Attributes = Attributes()
    # Relaxed, with no test or fight since; and patched up with a medkit since last sleeping.
    relaxed: bool = False
    patched: bool = False
    background: Background = Background()
    stance: Stance = Stance()
    items: tuple[Carried, ...] = ()

    @property
    def controller(self) -> str:
        return self.player

    @property
    def standing(self) -> bool:
        return not (self.down or self.dead)

    def overridden(self, before: Self, world: World, play: Play) -> Self:
        if account := world.find(Account, self.id):
            world.put(replace(account, name=self.name, seat=self.player))
        stood_up = before.down and not self.down
        return (
            replace(self, saves=0)
            if stood_up or self.dead
            else replace(self, down=self.down or self.saves > 0)
        )


def account_of(world: World, character: Character) -> Account:
    """A character's credits are in the account that has the character's id."""
    return world.get(Account, character.id)


def living(world: World) -> list[Character]:
    """Everyone not known to be dead."""
    return [character for character in world.all(Character) if not character.dead]


def score(character: Character, attribute: Attribute) -> Modifiers:
    """An attribute with its lasting modifiers: injuries and what is worn."""
    injuries = INJURY_PENALTY * character.injuries.count(attribute)
    worn = (Modifier(each.name, each.item.modifies[attribute]) for each in character.items if each.worn)
    return (
        Modifier(attribute.label, character.attributes[attribute], "attributes"),
        *applying(Modifier(INJURY_NAMES[attribute], injuries, "serious-injury"), *worn),
    )


def armour_layers(character: Character) -> list[Carried]:
    """Worn armour in the order that it is spent."""
    return sorted(
        (e for e in character.items if e.worn and e.item.armour), key=lambda each: not each.item.suit
    )


_SHARED = tuple(name for name in Fighter.__struct_fields__ if name != "armour")


def fighter_of(character: Character) -> Fighter:
    armour = sum(layer.armour for layer in armour_layers(character))
    return Fighter(armour=armour, **{name: getattr(character, name) for name in _SHARED})


def with_fighter(character: Character, fighter: Fighter) -> Character:
    """The character after a rule has changed its fighter."""
    layers, spent = armour_layers(character), {}
    lost = sum(layer.armour for layer in layers) - fighter.armour
    for layer in layers:
        points = min(lost, layer.armour)
        spent[layer.id], lost = replace(layer, armour=layer.armour - points), lost - points
    items = tuple(spent.get(each.id, each) for each in character.items)
    return replace(character, items=items, **{name: getattr(fighter, name) for name in _SHARED})
