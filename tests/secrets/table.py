"""Things that a GM does in secret, in any game. Files named `<game>_*.py` here list each game's own."""

STEPS = [
    ("roll", {"formula": "d20 the traitor", "secret": True}),
    ("roll", {"formula": "/gmroll 3d6"}),
    ("write-note", {"title": "The traitor", "text": "It is the cook."}),
    ("say", {"text": "You are the traitor.", "to": "Bystander"}),
]
