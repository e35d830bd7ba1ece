from voidtable.campaign.homebrew import commands
from voidtable.engine.game import Topic
from voidtable.engine.packs import Pack
from voidtable.engine.world import World


def view_packs(world: World) -> list[dict[str, object]]:
    return [
        {
            "name": pack.name,
            "text": pack.text,
            "entries": [
                {"kind": e.kind, "id": e.id, "name": e.name, "replaces": e.replaces, "secret": e.secret}
                for e in pack.entries
            ],
        }
        for pack in world.known(Pack)
    ]


TOPIC = Topic("packs", commands=[commands], entities=[Pack], view=view_packs)
