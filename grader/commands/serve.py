"""`grader serve`: the course in a browser, on loopback."""

import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import suppress

import uvicorn

from grader.errors import ExitStatus, GraderError, InputError
from grader.notices.messages import note
from grader.server.live import LiveResults
from grader.server.routes import course_app
from grader.study.results import Marker
from grader.study.standing import course_tasks
from grader.terminal.page import Page
from grader.toolchain.web_packages import ACE

USUAL_PORT = 8765


def serve_course(
    port: int | None, open_browser: bool, other_names: Sequence[str], backend: str
) -> ExitStatus:
    live = LiveResults(course_tasks(), Marker(backend, pictures=True))
    listener = _listen(port)
    try:
        ACE.folder()
    except GraderError as error:
        note(f"warning: the editor will be a plain text box, since {error}")
    app = course_app(live, {name.lower() for name in other_names})
    config = uvicorn.Config(app, log_level="warning", lifespan="off", proxy_headers=False)
    server = uvicorn.Server(config)
    # Grading keeps the main thread, where Ctrl-C also ends the compiler and the judge.
    serving = threading.Thread(target=server.run, args=([listener],), daemon=True)
    serving.start()
    _announce(listener.getsockname()[1], open_browser)
    with suppress(KeyboardInterrupt):
        while serving.is_alive():
            live.work()
        raise GraderError("the server stopped.")
    server.should_exit = True
    serving.join(2)
    return ExitStatus.SUCCESS


def _listen(port: int | None) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listen(0)
        reason = os.strerror(error.errno or 0).lower()
        raise InputError(f"--port {port}: {reason}. Leave it out, to get a free one.") from error


def _announce(port: int, open_browser: bool) -> None:
    page, address = Page(sys.stdout), f"http://127.0.0.1:{port}/"
    page.line("The course is at ", (address, "bold cyan"))
    page.line("Each file is graded as you save it. Ctrl-C stops this.")
    if "SSH_CONNECTION" in os.environ:
        page.gap()
        page.line("To reach it from your own computer, log in with:")
        page.line(f"  ssh -L {port}:127.0.0.1:{port} {socket.gethostname()}")
    elif open_browser and {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys():
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
