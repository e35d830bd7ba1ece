STEPS = [
    (
        "save-entry",
        {
            "pack": "What waits below",
            "kind": "table",
            "values": {"name": "Betrayals", "dice": "d2", "rows": [{"roll": "1-2", "text": "The captain."}]},
        },
    ),
]
