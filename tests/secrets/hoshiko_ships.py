STEPS = [
    ("add-ship", {"model": "Dragon", "name": "Heron", "crew_rating": 15}),
    ("generate-crew", {"ship": "Heron", "station": "piloting"}),
    ("set-ship", {"ship": "Heron", "multiscanner": True}),
    ("edit-draft", {"name": "The thing in the belt", "role": "Ambusher"}),
    ("roll-reaction", {"of": "the fence"}),
    ("roll-skill", {"member": "Ines", "skill": "per", "secret": True}),
]
