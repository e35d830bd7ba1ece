SCREENS = ["ship", "ship-combat", "star-map", "shipyard", "deck"]


def set_up(campaign):
    do = campaign.execute
    do("claim-character", character="Lindqvist", seat="Ann")
    do("all-aboard", ship="Patience")
    do("enter-cryo", character="Okafor")
    do("move-aboard", character="Baptiste", ship="Patience", slot=1, posture="strapped")
    do("override", on="Patience", field="faults", value="radiator")
    for slot, points in ((7, 1), (9, 2), (10, 2), (11, 2)):
        do("damage-ship", ship="Patience", slot=slot, points=points)
    do("set-meltdown", ship="Patience", clock="pause")
    do("stage-ship", stock="Kraken", name="Leviathan")
    do("start-ship-combat", enemies=["Gannet", "Leviathan"], situation="flee", range="visual")
