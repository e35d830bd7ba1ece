STEPS = [
    ("note-offence", {"ship": "Magpie", "offence": "ignored distress", "detail": "the Pale Heron"}),
    ("set-shop-feeling", {"port": "Dorado", "modifier": -8}),
]
