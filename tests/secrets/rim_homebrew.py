STEPS = [
    ("save-entry", {"pack": "Beasts", "kind": kind, "id": id, "values": values})
    for kind, id, values in (
        ("monster", "", {"name": "Duct Eel", "wounds": 2}),
        ("monster", "thug", {"name": "Company thug", "wounds": 9, "replaces": True}),
        ("item", "", {"name": "Alien key", "secret": True}),
    )
]
