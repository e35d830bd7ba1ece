STEPS = [
    ("stage-ship", {"stock": "Kraken", "name": "Leviathan"}),
    ("start-design", {"stock": "Kraken", "name": "Q-ship", "secret": True}),
    ("draw-lane", {"one": "Anchorage", "other": "The Orchard", "hidden": True}),
    ("draw-lane", {"one": "Meridian", "other": "Tallow", "hidden": True, "mapped": False}),
    ("build-ship", {"design": "Q-ship", "enemy": True}),
    ("start-design", {"refit": "Leviathan"}),
    ("override", {"on": "Gannet", "field": "fuel", "value": "7"}),
]
