STEPS = [
    ("post-job", {"name": "Silence the witness", "reward": "9k", "text": "Tell nobody.", "secret": True})
]
