STEPS = [
    ("add-handout", {"title": "The cook's orders", "text": "Open the airlock."}),
    ("add-handout", {"title": "The real map", "text": "There is a lower deck."}),
    ("reveal-handout", {"handout": "The cook's orders", "to": "Bystander"}),
]
