from voidtable.engine.game import Topic
from voidtable.engine.world import World
from voidtable.rim.gear.views import ItemView, view_item
from voidtable.rim.trade import debts, sharing, shop
from voidtable.rim.trade.stash import Stash


def view_stash(world: World) -> list[ItemView]:
    return [view_item(each) for each in world.one(Stash).items]


TOPIC = Topic("stash", commands=[shop, sharing, debts], entities=[Stash], view=view_stash, order=19)
