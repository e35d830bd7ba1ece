STEPS = [
    ("stage-enemies", {"line": "2 Lurker (horror)", "encounter": "Behind them"}),
    ("stage-enemies", {"line": "Stalker 9/2/3p/18/2"}),
    ("wound-enemy", {"enemy": "The Gardener", "wounds": 4}),
    ("set-cover", {"enemy": "The Steward"}),
    ("override", {"on": "The Steward", "field": "monster.threat", "value": "18"}),
]
