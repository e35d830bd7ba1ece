import ifaddr
import pytest

from voidtable.web.addresses import Site


@pytest.fixture(autouse=True)
def adapters(monkeypatch):
    """A made-up list of interfaces; nothing connects to them."""
    named = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "eth0": "10.0.0.5",
        "wlan0": "192.168.1.9",
        "usb0": "169.254.3.3",
    }
    listed = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in named.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: listed)


def test_join_addresses_are_ones_that_phones_can_reach_likeliest_first():
    assert [each.label for each in Site("0.0.0.0", 8420).addresses()] == ["wlan0", "eth0", "docker0"]
    assert Site("0.0.0.0", 8420).addresses()[0].url == "http://192.168.1.9:8420"
    assert Site("127.0.0.1", 8420).addresses() == []
    assert Site("127.0.0.1", 8420, "https://table.example").addresses()[0].url == "https://table.example"
