import json
import random
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from browsing import Server
from editing import STORY, Sitting
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]


@pytest.fixture
def examples():
    return ROOT / "examples"


@pytest.fixture
def command():
    """The JSON that the installed command prints."""

    def run(*arguments):
        words = [Path(sys.executable).with_name("corefkit"), *map(str, arguments), "--json"]
        return json.loads(subprocess.run(words, capture_output=True, check=True).stdout)

    return run


@pytest.fixture
def corpora():
    """A key and a response of twelve documents."""
    rng = random.Random(1)

    def document():
        entities = [[] for _ in range(8)]
        for word in rng.sample(range(40), 30):
            rng.choice(entities).append((word, word + word % 2))
        return entities

    return [document() for _ in range(12)], [document() for _ in range(12)]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if chromium is None:
        pytest.skip("the browser tests need `chromium` on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-quic"])


def is_problem(message):
    """An editor's page asks for news until it finds that its server was killed."""
    return message.type == "error" and "net::ERR_" not in message.text


@pytest.fixture
def page(browser):
    """A page that fails its test if any tab logs or throws an error, or makes a request that leaves the machine."""
    context = browser.new_context(viewport={"width": 1280, "height": 800})
    context.set_default_timeout(20_000)
    local = ("file:", "data:", "http://127.0.0.1:")
    problems = []
    context.on("console", lambda message: is_problem(message) and problems.append(message.text))
    context.on("weberror", lambda thrown: problems.append(thrown.error))
    context.on("request", lambda request: request.url.startswith(local) or problems.append(request.url))
    yield context.new_page()
    context.close()
    assert problems == []


@pytest.fixture
def start(tmp_path):
    """Starts `annotate` with an output in the test's folder, after killing the one before."""
    servers = []

    def kill_all():
        while servers:
            server = servers.pop()
            if not server.process.stderr.closed:
                server.end(signal.SIGKILL)

    def run(*arguments, output="out.jsonl", beside_others=False):
        if not beside_others:
            kill_all()
        servers.append(Server(Path(sys.executable).with_name("corefkit"), [*arguments, "-o", tmp_path / output]))
        return servers[-1]

    yield run
    kill_all()


@pytest.fixture
def open_editor(page, start, tmp_path):
    """Opens the editor on a text, or on `name` as it is."""

    def run(text=STORY, *options, name="story.txt"):
        if text is not None:
            (tmp_path / name).write_text(text)
        return Sitting(page, start(tmp_path / name, *options), tmp_path)

    return run
