SCREENS = ["play", "sheet", "gear", "shop", "work", "leave", "scene", "console", "crew"]


def set_up(campaign):
    do = campaign.execute
    do("claim-character", character="Lindqvist", seat="Ann")
    do("grant", to="Crew fund", amount="40k")
    for item in ("Automated Turret", "Whizz", "Luxury Goods", "Stim Gland", "Stimpack"):
        do("add-item", character="Lindqvist", item=item, force=True)
    do("take-drug", character="Lindqvist", item="Whizz")
    do("stash-item", character="Okafor", item="Frag Grenade")
    do("hire", contractor="HANS")
    do("borrow", borrower="Lindqvist", creditor="Tessier Mutual", amount="4.8k")
    do("set-wage", scale="Blue collar", hazard_pay=True)
    do("name-phobia", character="Lindqvist", cause="the dark")
    do("add-injury", character="Lindqvist", attribute="cool")
    do("override", on="Lindqvist", field="xp.cool", value=6)
    do("award-evening-xp")
    do("warn-of-death", cause="the airlock is cycling")
    do("sudden-death", character="Baptiste")
    do("set-scene", name="The hull", air="vacuum", radiation="weak", sheltered=["Okafor"])
    do("spring-leak", character="Yun", item="Hazard Suit")
    do("call-shore-leave", place="3", weeks=6)
