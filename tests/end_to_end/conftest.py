"""A running `grader serve`, and headless Chromium."""

import re
import socket
import subprocess
import threading
from contextlib import contextmanager, suppress

import pytest
from playwright.sync_api import expect, sync_playwright
from support import GRADER, ROOT, environment

from grader.errors import InputError
from grader.slides.browser import find_browser

expect.set_options(timeout=60_000)


@pytest.fixture
def port():
    words = ["serve", "--port", "0", "--no-browser", "--allow-host", "forwarded.test"]
    with subprocess.Popen(
        [*GRADER, *words], cwd=ROOT, env=environment(), stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            yield int(re.search(r":(\d+)/", server.stdout.readline())[1])
        finally:
            server.terminate()
    assert server.returncode == 0


@pytest.fixture
def forwarded_port(port):
    """Relays as `ssh -L` does, so the browser knows the server by another port."""

    def pump(source, target):
        with suppress(OSError), target:
            while data := source.recv(65536):
                target.sendall(data)
            target.shutdown(socket.SHUT_RDWR)

    def relay():
        with suppress(OSError):
            while near := listener.accept()[0]:
                far = socket.create_connection(("127.0.0.1", port))
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=pump, args=ends, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=relay, daemon=True).start()
        yield listener.getsockname()[1]


@contextmanager
def page_of(base):
    """Fails the test if a script fails, or if anything is asked of another host."""
    try:
        chromium = find_browser()
    except InputError as error:
        pytest.skip(str(error))
    faults = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(base_url=base, viewport={"width": 1366, "height": 700})
        page.on("pageerror", faults.append)
        page.on("request", lambda asked: asked.url.startswith(base) or faults.append(asked.url))
        yield page
    assert faults == []


@pytest.fixture
def page(lab3_is_built, forwarded_port):
    with page_of(f"http://localhost:{forwarded_port}") as page:
        yield page


@pytest.fixture
def saved_page(tmp_path):
    """For the files that a test writes."""
    with page_of(f"{tmp_path.as_uri()}/") as page:
        yield page
