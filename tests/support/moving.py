from voidtable.campaign.moving import find_portable


def saved(table, name):
    """The file of a character or a ship."""
    portable, entity = find_portable(table.world, name)
    return portable.pack(table.world, entity)
