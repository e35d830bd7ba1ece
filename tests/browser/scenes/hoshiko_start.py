def set_up(campaign):
    campaign.execute("claim-crew", by="Ann", member="Wen")
    campaign.execute("roll-skill", by="Ann", member="Wen", skill="piloting", modifier=-2)
