import json
import subprocess
import sys

import pytest

from tests.support.server import ENVIRONMENT, VOIDTABLE, run_cli


def as_json(*words, data=None):
    done = run_cli(*words, "--json", data=data)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_roll_and_odds():
    assert as_json("roll", "2D6+1", "--faces", "4,3") == {"formula": "2d6+1", "faces": [4, 3], "total": 8}
    assert run_cli("roll", "100d6", "--seed", 3).stdout == run_cli("--seed", 3, "roll", "100d6").stdout
    odds = as_json("odds", "2d6")
    assert (odds["min"], odds["max"], odds["mean"], odds["outcomes"]["7"]) == (2, 12, 7, 1 / 6)


def test_rim_odds_and_characters():
    odds = as_json("rim", "odds", "--attribute", "-1", "--stress", 4, "--push", "--specialism")
    assert odds == {"pass": 0.75, "critical": 0.05, "panic": 0.25}
    first, _ = as_json("rim", "character", "--career", "OFFICER", "--count", 2)
    assert (first["career"], len(first["attributes"])) == ("Officer", 6)
    assert first.keys() >= {"name", "specialisms", "credits", "items"}


def test_a_campaign_from_the_terminal(tmp_path):
    made = as_json("new", "Rim", "Café Run", "--starter", data=tmp_path)
    assert made["gm_token"]
    done = as_json(
        "do", made["campaign"], "test", "--character", "yun", "--attribute", "COOL", "--push", data=tmp_path
    )
    assert as_json("log", "cafe-run", data=tmp_path)[-1]["entry"] == done["entry"]
    run_cli("do", "cafe run", "say", "--text", "[red]\x1b[2J boo", data=tmp_path)
    log = run_cli("log", "cafe run", data=tmp_path).stdout
    assert "+4 push" in log
    assert "GM: [red][2J boo" in log


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["roll", "1d20+"], "at the end"),
        (["roll", "d6", "--face", "3"], "No such option"),
        (["rol", "d6"], "Did you mean 'roll'"),
        (["new", "rym", "x"], "Did you mean 'rim'"),
        (["log", "nothing"], "no campaign called"),
        (["rim", "odds", "--attribute", "1", "--stress", "21"], "0 to 20"),
        (["rim", "odds"], "--attribute"),
    ],
)
def test_bad_input_exits_2_with_one_line(tmp_path, words, cause):
    done = run_cli(*words, data=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_nothing_needs_a_utf8_locale(tmp_path):
    ascii_only = ENVIRONMENT | {
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
        "VOIDTABLE_DATA": str(tmp_path),
    }
    for words in (["new", "hoshiko", "x", "--starter"], ["log", "x"], ["rim", "character"], ["odds", "6dx5"]):
        done = subprocess.run([*VOIDTABLE, *words], env=ascii_only, capture_output=True)
        assert (done.returncode, done.stderr) == (0, b"")


def test_a_roll_imports_nothing_heavy():
    script = (
        "import sys, voidtable; voidtable.roll('d6'); print({'msgspec', 'numpy', 'click'} & set(sys.modules))"
    )
    assert (
        subprocess.run([sys.executable, "-c", script], env=ENVIRONMENT, capture_output=True).stdout.strip()
        == b"set()"
    )
