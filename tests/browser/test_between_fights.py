from playwright.sync_api import expect

from tests.support.browser import LAPTOP, PHONE, go, scrolls_sideways, shot, tap


def look(page, name):
    assert not scrolls_sideways(page)
    page.evaluate("document.getElementById('latest').hidden = true")
    shot(page, name, full_page=True)


def buy(phone, search, item):
    phone.get_by_label("Search the shop").fill(search)
    with phone.expect_response(lambda response: "/commands/" in response.url):
        phone.locator(f"#ware-{item}").get_by_role("button", name="Buy").click()


def test_shopping_a_vacuum_crawl_a_rest_and_six_weeks_ashore(server, device):
    gm = device(LAPTOP, server.host_link)
    gm.get_by_role("button", name="Play the starter: The Quiet").click()
    link = server.url + gm.get_by_role("link", name="Open the join link").get_attribute("href")
    ann = device(PHONE, link)
    ann.get_by_label("Your name").fill("Ann")
    ann.get_by_role("button", name="Join the table").click()
    tap(ann, "Play Lindqvist")

    # A job pays for the shopping, and an overspend is refused with its reason.
    go(gm, "work")
    look(gm, "gm-work")
    tap(gm, "split evenly")
    go(ann, "shop")
    expect(ann.locator(".shop-head")).to_contain_text("2.2kcr")
    look(ann, "shop")
    buy(ann, "o2", "o2-tank")
    expect(ann.locator(".shop-head")).to_contain_text("Carrying 8.5 of 8")
    expect(ann.locator(".shop-head")).to_contain_text("2kcr")
    ann.get_by_label("Search the shop").fill("plasma")
    ann.locator("#ware-plasma-rifle").get_by_role("button", name="Buy").click(force=True)
    expect(ann.locator("#toast")).to_contain_text("Lindqvist has only 2kcr.")
    look(ann, "shop-search")
    go(ann, "gear")
    ann.get_by_label("More for Handcuffs").click()
    look(ann, "gear")
    tap(ann, "Sell")
    expect(ann.locator("#carried")).to_contain_text("Carrying 8 of 8")

    # The suited go outside. Oxygen is tested by itself, and a leak is patched from the phone.
    go(gm, "scene")
    gm.get_by_label("Where are they?").fill("The hull")
    for choice in ("Vacuum", "Okafor", "Baptiste"):
        gm.locator("#environment").get_by_label(choice, exact=True).check()
    tap(gm, "Set the scene")
    go(ann, "play")
    expect(ann.locator("#banners")).to_contain_text("The hull: vacuum")
    expect(ann.locator(".oxygen").first).to_contain_text("10")
    gm.get_by_label("More for Lindqvist").click()
    tap(gm, "Suit springs a leak")
    expect(ann.locator(".status").first).to_contain_text("leaking")
    look(ann, "vacuum")
    look(gm, "gm-scene")
    tap(ann, "Patch the Armoured Pressure Suit")
    tap(ann, "Push")
    expect(gm.locator("#log")).to_contain_text("Lindqvist’s oxygen")
    gm.get_by_label("Where are they?").fill("The cold store")
    gm.get_by_label("Good air").check()
    tap(gm, "Set the scene")
    expect(ann.locator(".oxygen")).to_have_count(0)

    # One night moves the clock once, however many sleep through it.
    tap(gm, "End of the evening")
    go(ann, "sheet")
    look(ann, "sheet")
    tap(ann, "Sleep 8 hours")
    expect(gm.locator(".clock")).to_have_text("Day 1, 08:00")
    go(gm, "sheet")
    tap(gm, "Sleep with the others")
    expect(gm.locator("#log")).to_contain_text("Okafor sleeps soundly")
    expect(gm.locator(".clock")).to_have_text("Day 1, 08:00")

    # Six weeks ashore are planned on the phone and played in one step.
    go(gm, "leave")
    gm.get_by_label("Military base or colony").check()
    gm.get_by_label("Weeks").fill("6")
    look(gm, "gm-leave-call")
    tap(gm, "Call shore leave")
    ann.get_by_role("link", name="Plan yours").click()
    ann.get_by_label("Specialism").select_option("Medicine")
    ann.get_by_label("Weeks", exact=True).fill("4")
    tap(ann, "Save the plan")
    expect(gm.locator("#plans")).to_contain_text("training in Medicine; 2 weeks of work")
    look(ann, "leave")
    look(gm, "gm-leave")
    tap(gm, "Take the leave")
    go(ann, "sheet")
    expect(ann.locator(".clock")).to_have_text("Day 43, 08:00")
    expect(ann.locator("#main")).to_contain_text("Medicine, 8 points so far")
    expect(ann.locator(".facts")).to_contain_text("810cr")
    expect(ann.locator(".gauge b").first).to_have_text("0")
    go(ann, "work")
    look(ann, "work")


def test_an_implant_a_turret_and_a_hireling_from_a_phone(server, device):
    with server.campaign("rim") as campaign:
        campaign.execute("add-seat", name="Ann")
        campaign.execute("claim-character", character="Okafor", seat="Ann")
        campaign.execute("grant", to="Crew fund", amount="200k")
        ann, gm = device(PHONE, server.link(campaign, "Ann")), device(LAPTOP, server.link(campaign, "gm"))
    go(ann, "shop")
    ann.get_by_label("Crew fund pays").check()
    buy(ann, "nanites", "interfacing-nanites")
    buy(ann, "turret", "automated-turret")
    ann.get_by_label("Search the shop").fill("skill")
    ann.get_by_label("Specialism to learn").select_option("Medicine")
    look(ann, "cyberware")
    tap(ann, "Install safely")
    go(ann, "work")
    tap(ann, "Hire")
    go(ann, "gear")
    expect(ann.locator(".status")).to_contain_text("Medicine")
    tap(ann, "Set up")
    look(ann, "gear-turret")
    gm.get_by_label("More for Galley").click()
    tap(gm, "The crew have surprise")
    go(ann, "play")
    look(ann, "turret")
    tap(ann, "Automated Turret: hip")
    expect(ann.locator("#main")).to_contain_text("already fired this round")
    ann.get_by_label("Character").select_option(label="Hideo Smith")
    expect(ann.locator(".status").first).to_contain_text("Contractor")
    expect(ann.locator(".dock").get_by_role("button", name="Push")).to_have_count(0)
    look(ann, "hireling")
    tap(ann, "End turn")
    expect(gm.locator("#log")).to_contain_text("Hideo Smith ends their turn")
