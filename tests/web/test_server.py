"""The server, over HTTP on loopback."""

import json
import re
import signal
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import islice
from types import SimpleNamespace

import httpx
import pytest
import segno
import uvicorn

from rulelang.web.pages import bots, render, workbench
from rulelang.web.server import addresses, limits, streams
from rulelang.web.server.serving import Serving
from tests.terminal import run
from tests.web.browser import Server


@contextmanager
def client(origin, path="/"):
    # Plain http needs no certificates, which are slow to load.
    with httpx.Client(base_url=origin, trust_env=False, verify=False, timeout=20) as browser:
        browser.get(path, follow_redirects=True)
        yield browser


@pytest.fixture
def served():
    """In this process, so that its limits can be lowered and its work held up."""
    serving = Serving("127.0.0.1", 0, "https://cards.example")
    server = uvicorn.Server(uvicorn.Config(serving.app.asgi, log_level="error", lifespan="off"))
    thread = threading.Thread(target=server.run, args=([serving._socket],))
    thread.start()
    with ExitStack() as clients:

        def phone(name=None, path=f"/t/{serving.code}"):
            browser = clients.enter_context(client(serving.app.addresses.own, path))
            assert not name or browser.post(path, data={"do": "join", "name": name}).is_success
            return browser

        yield SimpleNamespace(
            phone=phone, path=f"/t/{serving.code}", serving=serving, app=serving.app
        )
    server.should_exit = server.force_exit = True
    thread.join()


def test_every_reply_has_a_strict_policy_and_the_cookies_are_guarded(served):
    phone = served.phone()
    for path in ("/", served.path, "/static/page.mjs", "/nowhere", "/t/AAAA", "/static/..%2Fx"):
        policy = phone.get(path).headers["content-security-policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
    for path in ("/", served.serving.host_link):
        phone.cookies.clear()
        cookie = phone.get(path).headers["set-cookie"]
        assert "HttpOnly" in cookie and "SameSite=lax" in cookie


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "evil.example"}, 400),
        ({"Origin": "http://evil.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Sec-Fetch-Site": "cross-site"}, 403),
        ({"Origin": "https://cards.example"}, 200),
        ({"Host": "cards.example", "Origin": "https://cards.example"}, 200),
    ],
)
def test_another_site_cannot_drive_it(served, headers, status):
    reply = served.phone().post(served.path, data={"do": "join", "name": "Ann"}, headers=headers)
    seats = served.app.pages.rooms.all()[0].plan.phones.values()
    assert (reply.status_code, len(seats)) == (status, status == 200)


def test_hosting_needs_the_key(served):
    guest, host = served.phone(path="/host?key=guess"), served.phone(path=served.serving.host_link)
    assert [guest.get(path).status_code for path in ("/host", "/live/host")] == [403, 403]
    for browser in (guest, host):
        browser.post("/host", data={"do": "open", "count": 6})
    assert len(served.app.pages.rooms.all()) == 7
    page = host.get("/host").text
    assert page.count('aria-label="Table ') == 7 and served.app.pages.rooms.key not in page
    assert "Guest, school and hotel Wi-Fi" in page
    assert "limit" in host.post("/host", data={"do": "open", "count": 60}).json()["message"]


def use_up_the_address(served):
    """Each wrong code comes with no cookie, so from a new browser."""
    guesser, tries = served.phone(path="/"), []
    for number in range(50):
        guesser.cookies.clear()
        tries.append(guesser.get(f"/t/A{number:03}").status_code)
    assert tries[:40] == [404] * 40 and 429 in tries


def test_one_browser_that_mashes_codes_locks_out_only_itself(served):
    masher = served.phone(path="/")
    tries = [masher.get(f"/t/A{n:03}").status_code for n in range(60)]
    assert (tries[0], tries[-1], masher.get(served.path).status_code) == (404, 429, 429)
    join = {"do": "join", "code": served.serving.code, "name": "Ann"}
    assert masher.post("/", data=join).status_code == 429
    assert served.phone(path="/").post("/", data=join).status_code == 200


def test_one_browser_that_floods_leaves_its_address_the_rest(served):
    flooder, neighbour = served.phone(), served.phone()
    served.app.rates.device, served.app.rates.address = limits.Rate(2, 0), limits.Rate(4, 0)
    assert [flooder.get("/").status_code for _ in range(6)] == [200] * 2 + [429] * 4
    assert neighbour.get("/").status_code == 200


def test_when_codes_are_refused_those_who_are_in_or_invited_still_get_in(served, monkeypatch):
    drawn, make_qr = [], segno.make_qr
    monkeypatch.setattr(
        segno, "make_qr", lambda link, **how: drawn.append(link) or make_qr(link, **how)
    )
    render.qr_code.cache_clear()
    ann, screen = served.phone("Ann"), served.phone(path=f"{served.path}/screen")
    host = served.phone(path=served.serving.host_link)
    served.serving.drawn_code(blocks=True)
    host.post(f"{served.path}/manage", data={"do": "hand-on", "name": "Ann"})
    screen_link = re.search(r'href="([^"]*/screen[^"]*)"', host.get("/host").text)[1]
    *invitations, ticket = (link[link.index("/t/") :] for link in drawn if "/t/" in link)
    use_up_the_address(served)

    assert ann.get(served.path).is_success and screen.get(f"{served.path}/screen").is_success
    assert len(invitations) >= 2
    for number, link in enumerate(invitations):
        join = {"do": "join", "name": f"P{number}"}
        assert served.phone(path=link).post(served.path, data=join).is_success
    for link in (screen_link, ticket):
        assert served.phone(path=link).get(link.partition("?")[0]).is_success
    other = served.app.pages.rooms.open().plan.code
    wrong = (
        served.path,
        f"{served.path}?pass=é",
        invitations[0].replace(served.path, f"/t/{other}"),
    )
    assert [served.phone(path="/").get(link).status_code for link in wrong] == [429] * 3


def test_asking_after_a_closed_table_is_not_a_wrong_code(served):
    phone, rooms = served.phone(), served.app.pages.rooms
    rooms.close(rooms.find(served.serving.code))
    assert {phone.get(served.path).status_code for _ in range(8)} == {404}


def test_a_qr_code_has_a_quiet_zone_of_four_modules(served):
    link = served.serving.invitation
    side = int(re.search(r'viewBox="0 0 (\d+)', render.qr_code(link))[1])
    assert side == len(segno.make_qr(link, error="l").matrix) + 2 * 4
    rows = served.serving.drawn_code(blocks=False).splitlines()
    assert set("".join(rows[:4] + rows[-4:])) == {"#"} and rows[4].startswith("##" * 4 + " ")


def test_past_a_limit_comes_a_clear_refusal(served, monkeypatch):
    phone = served.phone("Ann")
    huge = b"x" * (limits.LARGEST_BODY + 1)
    for body in (huge, iter([huge])):
        reply = phone.post(served.path, content=body)
        assert (reply.status_code, "32 KiB" in reply.json()["message"]) == (413, True)
    for body in (b"\xff\xfe=%ff", b"do=choose&key=%00", b"do=play&card=%ED%A0%80", b"a=1&" * 300):
        assert phone.post(served.path, content=body).json()["refused"]
    monkeypatch.setattr(limits, "STREAMS_A_TABLE", 1)
    with phone.stream("GET", f"/live{served.path}"):
        assert served.phone().get(f"/live{served.path}").status_code == 503
    served.app.rates.device = limits.Rate(2, 0.001)
    assert [phone.get("/").status_code for _ in range(3)] == [200, 200, 429]


def test_a_stream_sends_fresh_pages_and_a_heartbeat(served, monkeypatch):
    monkeypatch.setattr(streams, "HEARTBEAT", 0.2)
    with served.phone("Ann").stream("GET", f"/live{served.path}") as stream:
        lines = stream.iter_lines()
        assert "event: beat" in lines
        served.phone("Bob")
        assert any("Bob" in json.loads(line[5:])["html"] for line in lines if line[5:6] == " ")


def test_a_whole_class_joins_at_once_and_its_board_follows(served, monkeypatch):
    monkeypatch.setattr(streams, "_HOST_PAUSE", 0)
    monkeypatch.setattr(limits, "WAITING_IN_A_LANE", 6)
    teacher = served.phone(path=served.serving.host_link)
    path = teacher.post("/host", data={"do": "teach"}).json()["go"]
    room = served.app.pages.rooms.class_of(path[-4:])

    def join(number):
        cookie = {"Cookie": f"rules-device={number:032}"}
        return teacher.post(path, data={"do": "join", "name": f"P{number}"}, headers=cookie)

    with teacher.stream("GET", f"/live{path}") as stream, ThreadPoolExecutor(10) as threads:
        # Held up, all ten wait together, which is more than one queue takes.
        with room.tapping():
            joins = [threads.submit(join, number) for number in range(10)]
            waiting = served.app._lanes._waiting
            while waiting.copy().total() + sum(sent.done() for sent in joins) < 10:
                time.sleep(0.01)
        assert [sent.result().status_code for sent in joins] == [200] * 10
        assert any("10 pupils in 3 groups" in line for line in islice(stream.iter_lines(), 30))


def test_a_moves_reply_has_the_new_page_and_the_stream_has_the_last_word(served):
    ann = served.phone("Ann")
    with ann.stream("GET", f"/live{served.path}") as stream:
        events = (line for line in stream.iter_lines() if line)
        first = next(events)
        refused = ann.post(served.path, data={"do": "start"}).json()
        assert refused["refused"] and refused["fresh"] == json.loads(first[5:])
        assert first in islice(events, 3)
    assert "Ada" in ann.post(served.path, data={"do": "add-bot"}).json()["fresh"]["html"]
    assert ann.post(served.path, data={"do": "more"}).json()["fresh"] is None


def test_a_poll_wakes_a_bot_and_it_tries_until_its_move_is_saved(served, monkeypatch):
    ann = served.phone("Ann")
    saves, moved = iter([False, False, True]), threading.Event()

    def move(room):
        if next(saves):
            moved.set()
        return moved.is_set()

    monkeypatch.setattr(streams, "BOT_RETRY", 0)
    monkeypatch.setattr(bots, "move", move)
    monkeypatch.setattr(bots, "pause", lambda room: None if moved.is_set() else 0)
    ann.get(served.path, headers={"Accept": "application/json"})
    assert moved.wait(20)


def test_a_browsers_fifth_stream_sends_its_first_to_poll(served):
    phone = served.phone("Ann")
    with ExitStack() as opened:
        first, *_ = [
            opened.enter_context(phone.stream("GET", f"/live{served.path}")) for _ in range(5)
        ]
        assert "event: poll" in list(first.iter_lines())


def test_slow_work_stalls_no_table(served, monkeypatch):
    entered, released, check = threading.Event(), threading.Event(), workbench.check

    def held(*arguments, **options):
        entered.set()
        released.wait(20)
        return check(*arguments, **options)

    monkeypatch.setattr(workbench, "check", held)
    with ThreadPoolExecutor(1) as threads:
        slow = threads.submit(served.phone().post, "/bench/check", data={"text": "lowest wins"})
        assert entered.wait(20)
        assert "Ann" in served.phone("Ann").get(served.path).text
        assert not slow.done()
        released.set()
    assert "Guessable" in slow.result().text


def test_two_moves_at_once_are_both_made(served):
    phones = [served.phone(f"P{seat}") for seat in range(6)]
    phones[0].post(served.path, data={"do": "start"})

    def play(phone):
        page = phone.get(served.path).text
        at, card = (re.search(f'data-{name}="(.*?)"', page)[1] for name in ("at", "card"))
        return phone.post(served.path, data={"do": "play", "at": at, "card": card}).status_code

    with ThreadPoolExecutor(6) as threads:
        assert list(threads.map(play, phones)) == [200] * 6
    assert 'id="round-1"' in phones[0].get(served.path).text


def test_ctrl_c_ends_the_streams_and_the_laptop_can_host_again(server):
    with client(server.own) as phone, phone.stream("GET", f"/live/t/{server.code}") as stream:
        lines = stream.iter_lines()
        next(lines)
        server.process.send_signal(signal.SIGINT)
        assert "event: bye" in list(lines)
    assert server.process.wait(20) == 0
    again = Server()
    again.kill()
    assert (again.key, again.code) == (server.key, server.code)


def test_a_busy_port_and_a_bad_address_are_named(rules):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = rules("serve", "--host", "127.0.0.1", "--port", taken.getsockname()[1])
    assert (result.status, "is busy" in result.err) == (2, True)
    result = rules("serve", "--host", "127.0.0.1", "--port", 0, "--public-url", "cards.example/x")
    assert (result.status, "a scheme and a host" in result.err) == (2, True)


@pytest.mark.parametrize("wifi", ["wlp3s0", "en0", "Intel(R) Wi-Fi 6 AX201 160MHz"])
def test_every_address_is_offered_with_the_wifi_first(monkeypatch, wifi):
    virtual = ("vboxnet0", "bridge100", "lxcbr0", "tun0", "VirtualBox Host-Only Ethernet Adapter")
    found = {name: f"192.168.{number}.1" for number, name in enumerate(virtual)}
    found |= {"lo": "127.0.0.1", "eth0": "10.0.0.5", wifi: "172.20.10.2"}
    adapters = [
        SimpleNamespace(nice_name=n, ips=[SimpleNamespace(ip=ip)]) for n, ip in found.items()
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    known = addresses.Addresses("0.0.0.0", 80, None)
    assert known.origins() == [f"http://{found[name]}:80" for name in (wifi, "eth0", *virtual)]
    assert known.allows("10.0.0.5:80") and not known.allows("10.0.0.6:80")


def test_other_commands_do_not_import_the_server():
    imported = run("referee", "--players", 2, PYTHONPROFILEIMPORTTIME="1").stderr
    assert b"numpy" in imported
    assert not re.search(rb"starlette|uvicorn|jinja2|segno|ifaddr", imported)
