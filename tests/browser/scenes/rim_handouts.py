from tests.support.pictures import png

SCREENS = ["handouts", "handout", "record", "backups", "history"]


def set_up(campaign):
    campaign.execute("add-handout", title="The lower deck, as the engineer drew it", picture=png(900, 600))
    campaign.execute("add-handout", title="Torn letter", text="Do not wake the captain.")
    campaign.execute(
        "reveal-handout", handout="The lower deck, as the engineer drew it", to="display", everyone=True
    )
    campaign.execute("override", on="Yun", field="dead", value="true")
    campaign.execute("add-to-roll", name="Yun", epitaph="Went back for the cat.")
