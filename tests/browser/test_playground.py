"""The playground as its users meet it: the command, then the page."""

import http.client
import json
import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

import twinceptron as tc

expect.set_options(timeout=30_000)
FINGERPRINT = "#keeping code"


@contextmanager
def serving(*words):
    line = [sys.executable, "-m", "twinceptron", "playground", "--no-browser", "--json", *words]
    with subprocess.Popen(
        line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            yield json.loads(server.stdout.readline())["address"]
        finally:
            server.send_signal(signal.SIGINT)
        assert "Traceback" not in (errors := server.stderr.read()), errors


@pytest.fixture(scope="module")
def address():
    with serving() as address:
        yield address


@pytest.fixture
def tab(page, address):
    page.goto(address)
    expect(page.locator("#position")).to_have_text("Epoch 0")
    return page


def choose(tab, **values):
    for name, value in values.items():
        control = tab.locator(f"#{name}")
        if control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(value)
        else:
            control.fill(value)
            control.press("Enter")
        settle(tab)


def settle(tab):
    tab.wait_for_timeout(300)
    tab.wait_for_function("!document.documentElement.classList.contains('shiny-busy')")


def step(tab, times=1):
    for _ in range(times):
        before = tab.locator("#position").inner_text()
        tab.click("#step")
        expect(tab.locator("#position")).not_to_have_text(before)


def download(tab, name, folder):
    with tab.expect_download() as event:
        tab.get_by_role("link", name=name).click()
    event.value.save_as(folder / name)
    return folder / name


def upload(tab, name, text):
    tab.set_input_files("#file", {"name": name, "mimeType": "text/csv", "buffer": text.encode()})
    settle(tab)


def test_at_a_pause_both_programs_and_the_model_file_have_the_pages_bits(tab, tmp_path, r_library):
    tab.click("#play")
    tab.wait_for_function("frame.losses.length > 10")
    tab.click("#play")
    fingerprint = tab.locator(FINGERPRINT).inner_text()
    download(tab, "points.csv", tmp_path)
    assert tc.load(download(tab, "model.json", tmp_path)).fingerprint() == fingerprint
    for title, runner in (("Python", sys.executable), ("R", "Rscript")):
        tab.get_by_role("tab", name=title, exact=True).click()
        expect(tab.locator(f"#{title.lower()}")).to_contain_text("partial_fit")
        tab.get_by_role("button", name="Copy").click()
        (tmp_path / "program").write_text(tab.evaluate("navigator.clipboard.readText()"))
        environment = os.environ | {"R_LIBS": str(r_library)}
        said = subprocess.check_output(
            [runner, "program"], cwd=tmp_path, env=environment, text=True
        )
        assert said == f"{fingerprint}\n"


def test_the_regions_the_losses_and_the_units_move_together(tab):
    step(tab)
    first = tab.evaluate("frame")
    step(tab)
    second = tab.evaluate("frame")
    assert all(first[part] != second[part] for part in ("regions", "losses", "layers"))
    assert [line[0] for line in second["losses"]] == [1, 2]
    expect(tab.locator("#loss_words")).to_contain_text("test")
    expect(tab.locator("#units canvas")).to_have_count(8)
    expect(tab.locator("#arithmetic")).to_contain_text("delta")
    tab.click("#reset")
    expect(tab.locator("#position")).to_have_text("Epoch 0")
    expect(tab.locator("#units canvas")).to_have_count(0)


def test_a_gate_is_stepped_row_by_row_to_the_classroom_answer(tab):
    choose(tab, source="AND", model="perceptron", perceptron_initial_weights="0.3, 0.4, 0.1")
    step(tab, 2)
    expect(tab.locator("#position")).to_have_text("Epoch 1, row 2 of 4")
    expect(tab.locator("#arithmetic td").last).to_have_text("(0.35, 0.35, 0.1)")
    tab.click("#play")
    expect(tab.locator("#position")).to_contain_text("epoch 3 had no mistakes")
    expect(tab.locator(FINGERPRINT)).to_have_text(tc.train_gate("AND").fingerprint())
    expect(tab.locator("#play")).to_have_text("Play")


def test_points_come_and_go_by_mouse_and_by_keyboard(tab):
    choose(tab, source="XOR", model="neighbours", kind="1")
    plane, count = tab.locator("#plane"), "data.points.length === "
    plane.click()
    tab.wait_for_function(count + "5")
    assert tab.evaluate("data.points[4][2]") == 1
    plane.click()
    tab.wait_for_function(count + "4")
    for key, rows in (("ArrowLeft", "4"), ("Enter", "5"), ("Enter", "4")):
        plane.press(key)
        tab.wait_for_function(count + rows)


def test_the_tab_key_reaches_every_control(tab):
    reached = set()
    for _ in range(30):
        tab.keyboard.press("Tab")
        reached.add(tab.evaluate("document.activeElement.id"))
    controls = tab.locator("main :is(select, input[id], button[id], #plane):visible")
    assert set(controls.evaluate_all("all => all.map(control => control.id)")) <= reached
    tab.locator("#step").press("Enter")
    expect(tab.locator("#position")).to_have_text("Epoch 1")


@pytest.mark.parametrize("source", ["moons", "titanic"])
def test_everything_is_on_one_laptop_screen(tab, source):
    choose(tab, source=source, network_hidden="8, 8")
    step(tab)
    for part in tab.locator(
        "main :is(select, input[id], button[id], canvas, #keeping):visible"
    ).all():
        box = part.bounding_box()
        assert box["y"] + box["height"] <= 620 or (
            box["y"] < 0 and part.get_attribute("id") == "file"
        )
    assert tab.locator("#plane").bounding_box()["height"] > 350


def test_a_run_that_diverges_and_a_wrong_option_get_messages(tab):
    choose(tab, network_optimizer="sgd", network_activation="relu", network_learning_rate="1e9")
    tab.click("#play")
    expect(tab.locator("#message")).to_contain_text("diverged")
    expect(tab.locator("#play")).to_have_text("Play")
    choose(tab, network_learning_rate="fast")
    tab.click("#step")
    expect(tab.locator("#message")).to_contain_text("learning_rate")
    choose(tab, network_learning_rate="0.1")
    step(tab)
    expect(tab.locator("#message")).to_be_empty()


def test_a_bad_file_gets_a_message_and_a_good_one_stays_text(tab):
    markup = "<img src=x onerror=document.title='run'>"
    upload(tab, f"{markup}.csv", "\0\1\2")
    expect(tab.locator("#message")).not_to_be_empty()
    upload(tab, "words.csv", "a,b\nx,y\nz,w\n")
    expect(tab.locator("#message")).to_contain_text("two columns of numbers")
    upload(tab, "measured.csv", "a,b,c\n" + "".join(f"{n % 7},{n % 5},{n}.1\n" for n in range(30)))
    step(tab)
    expect(tab.locator("#message")).to_contain_text("30 different values")
    choose(tab, label="b", up="c")
    expect(tab.locator("#message")).to_be_empty()
    rows = [f"{row % 7},5;{row * row % 11};{[markup, '=1+1'][row % 2]}" for row in range(30)]
    upload(tab, f"{markup}.csv", "\n".join([f"<b>a</b>;{markup};label", *rows]))
    expect(tab.locator("#legend")).to_contain_text(markup)
    expect(tab.locator("#up")).to_have_value(markup)
    choose(tab, model="newton")
    step(tab)
    expect(tab.locator("#arithmetic")).to_contain_text(markup)
    assert (tab.locator("img").count(), tab.title()) == (0, "twinceptron playground")


def test_a_file_can_be_named_on_the_command_line(page):
    with serving("shared_fixtures/data/titanic.csv", "--target", "survived") as address:
        page.goto(address)
        expect(page.locator("#label")).to_have_value("Survived")
        choose(page, across="Age", up="Fare")
        expect(page.locator("#notes")).to_contain_text("177")
        step(page)


def test_only_this_computers_own_page_is_answered(address):
    host = address.removeprefix("http://")
    assert host.startswith("127.0.0.1:")

    def status(path, **headers):
        connection = http.client.HTTPConnection(host)
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status

    assert (status("/"), status("/", Host="elsewhere.invalid")) == (200, 400)
    upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
    upgrade["Sec-WebSocket-Key"] = "A" * 22 + "=="
    assert status("/websocket/", Origin=address, **upgrade) == 101
    assert status("/websocket/", Origin="http://elsewhere.invalid", **upgrade) == 403
