def set_up(campaign):
    campaign.execute("claim-character", by="Ann", character="Okafor")
    campaign.execute("test", by="Ann", character="Okafor", attribute="cool", push=True)
