import json
import subprocess

from tests.support.server import ENVIRONMENT, VOIDTABLE, run_cli
from voidtable.api import Campaign


def test_export_import_delete_and_recover(tmp_path):
    def run(*words):
        return json.loads(run_cli(*words, "--json", data=tmp_path).stdout)

    with Campaign.create("rim", "Deep", data=tmp_path) as original:
        run("export", "deep", tmp_path / "saved")
        imported = run("import", tmp_path / "saved")
        with Campaign(imported["campaign"], data=tmp_path) as copy:
            assert copy.id != original.id
            assert imported["gm_token"] == copy.token() != original.token()
    run("delete", original.id)
    assert [each["campaign"] for each in run("recover")] == [original.id]
    assert run("recover", "Deep")["campaign"] == original.id

    (tmp_path / "saved").write_bytes((tmp_path / "saved").read_bytes()[:100])
    refused = run_cli("import", tmp_path / "saved", data=tmp_path)
    assert (refused.returncode, refused.stderr.count("\n")) == (2, 1)
    assert "is damaged" in refused.stderr


def test_the_record(tmp_path):
    with Campaign.create("rim", "Deep", data=tmp_path) as campaign:
        campaign.execute("grant", to="Crew fund", amount=500, reason="café")
        campaign.execute("roll", formula="d6 traitor", secret=True)
        assert run_cli("recap", "Deep", "--players", data=tmp_path).stdout == campaign.recap(seat=None)
        assert (
            run_cli("ledger", "Deep", "--csv", data=tmp_path).stdout.split() == campaign.ledger_csv().split()
        )
        assert "receives 500cr" in run_cli("search", "Deep", "CAFE", data=tmp_path).stdout
        assert len(campaign.search("traitor")) == 1


def test_a_webhook_is_read_from_standard_input_and_never_printed(tmp_path):
    Campaign.create("rim", "Deep", data=tmp_path).close()
    words = [*VOIDTABLE, "discord", "Deep", "--connect", "--data", str(tmp_path)]
    address = f"https://discord.com/api/webhooks/{'1' * 18}/{'made-up_' * 8}\n"
    done = subprocess.run(words, input=address, env=ENVIRONMENT, capture_output=True, text=True, timeout=300)
    assert (done.stdout, done.stderr) == ("Discord is connected.\n", "")
    assert run_cli("discord", "Deep", "--disconnect", data=tmp_path).stdout == "Discord is not connected.\n"
