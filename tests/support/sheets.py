"""Small character and design files."""

import json
from base64 import b64encode

TEST_SHIP = """\
name = "Test Ship"
sm = 7
features = ["artificial-gravity"]

front = ["light-alloy", "cargo", "cargo", "cargo", "habitat", "weapons"]
centre = ["light-alloy", "cargo", "cargo", "cargo", "cargo", "habitat"]
rear = ["light-alloy", "he-9", "he-9", "fuel-tank", "engine-room", "cargo"]
core = { front = "control-room", rear = "vr-21" }

[[weapons]]
system = "front-6"
kind = "gun"
nation = "british"
zone = "Ff"
count = 2

[[weapons]]
system = "front-6"
kind = "laser"
nation = "laton"
zone = "Cs"
turret = true
"""


def skill_row(name, specialty="", level=12, **more):
    return {
        "id": "s1",
        "name": name,
        "specialization": specialty,
        "points": 2,
        "calc": {"level": level},
        **more,
    }


def gcs(*skills, name="Kestrel Moss", **changes):
    scores = {"iq": 13, "st": 9, "ht": 11, "dx": 12, "per": 14, "basic_speed": 5.75}
    attributes = [{"attr_id": id, "adj": 0, "calc": {"value": value}} for id, value in scores.items()]
    sheet = {"version": 5, "id": "A1", "profile": {"name": name}, "attributes": attributes, "skills": skills}
    return json.dumps({key: value for key, value in (sheet | changes).items() if value is not None}).encode()


def uploaded(content):
    return b64encode(content.encode() if isinstance(content, str) else content).decode()
