STEPS = [
    ("stage-battle", {"name": "The second wave"}),
    ("deploy-ship", {"plan": "The second wave", "design": "Dragon"}),
    (
        "deploy-ship",
        {"plan": "Toll at the belt", "design": "Tiger", "at": "-8,-1", "hidden": True, "rating": 25},
    ),
    ("override", {"on": "Red Knife", "field": "capsules", "value": "9"}),
]
