SCREENS = ["play", "console", "bridge", "crew", "member", "ship", "shipyard", "models"]


def set_up(campaign):
    campaign.execute("claim-crew", by="Ann", member="Ines")
    campaign.execute("set-condition", member="Olga", condition="hurt")
    campaign.execute("call-roll", skill="engineer", members=["Olga", "Wen"], reason="the reactor stutters")
    campaign.execute("add-ship", model="Dragon")
    campaign.execute("start-draft", model="Bulldog")
    campaign.execute("start-draft", by="Ann", ship="Magpie")
    campaign.execute("arm-draft", by="Ann", kind="railgun", size=9)
    for field, value in (("slots.0.hp", "0"), ("slots.3.hp", "21.5"), ("slots.14.burning", "true")):
        campaign.execute("override", on="Magpie", field=field, value=value)
