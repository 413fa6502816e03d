"""The addresses behind the editor, the debugger and the scratch page. Scripts call them."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import asdict
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, RedirectResponse, Response

from grader.errors import GraderError, InputError
from grader.pages.debugger import session_of
from grader.pages.editor import ACE_SCRIPTS, own_files
from grader.prose import sentence
from grader.report.moments import Choice, Debugged, read_position
from grader.server.live import LiveResults
from grader.server.requests import read_edit, read_form
from grader.study.editing import read_text, save_edit
from grader.study.scratch import RunOptions, Scratch
from grader.study.task import Task
from grader.toolchain.diagnostics import BuildError, UnsupportedError
from grader.toolchain.web_packages import ACE


class Workbench:
    def __init__(
        self, live: LiveResults, scratch: Scratch, task_of: Callable[[Request], Task]
    ) -> None:
        self._live, self._scratch, self._task_of = live, scratch, task_of

    def editor_script(self, request: Request) -> Response:
        name, folder = request.path_params["name"], ACE.installed()
        if name not in ACE_SCRIPTS or folder is None:
            raise HTTPException(404)
        return FileResponse(
            folder / name, media_type="text/javascript", headers={"Cache-Control": "no-cache"}
        )

    async def exercise_file(self, request: Request) -> Response:
        task = self._task_of(request)
        files = await run_in_threadpool(own_files, task)
        if request.path_params["name"] not in files:
            raise HTTPException(
                404 if request.method == "GET" else 409, "That file is no longer there."
            )
        before = await run_in_threadpool(task.digest)
        response = await _read_or_save(request, files[request.path_params["name"]])
        if request.method == "PUT" and await run_in_threadpool(task.digest) == before:
            self._live.grade_again(task)  # a changed file is noticed as any other editor's save is
        return response

    async def scratch_file(self, request: Request) -> Response:
        return await _read_or_save(request, self._scratch.file)

    async def run_scratch(self, request: Request) -> Response:
        form = await read_form(request)
        options = RunOptions(form.get("device", RunOptions.device), form.get("arguments", ""))
        is_profile = request.url.path.endswith("/profile")
        await asyncio.wrap_future(
            self._live.submit(lambda: self._scratch.run(options, is_profile=is_profile))
        )
        return RedirectResponse("/scratch", 303)

    async def debug_exercise(self, request: Request) -> Response:
        task = self._task_of(request)
        return await _debug(request, task.name, lambda choice: self._live.debug(task, choice))

    async def debug_scratch(self, request: Request) -> Response:
        def record(choice: Choice) -> "Future[Debugged]":
            return self._live.submit(lambda: self._scratch.debug(choice))

        return await _debug(request, self._scratch.file.name, record)


async def _read_or_save(request: Request, file: Path) -> Response:
    try:
        if request.method == "PUT":
            return JSONResponse(
                asdict(await run_in_threadpool(save_edit, file, *await read_edit(request)))
            )
        return JSONResponse({"text": await run_in_threadpool(read_text, file)})
    except (InputError, GraderError, OSError) as error:
        raise HTTPException(422, str(error)) from error


async def _debug(
    request: Request, subject: str, record: Callable[[Choice], "Future[Debugged]"]
) -> Response:
    form = await read_form(request)
    try:
        launch = read_position("launch", form.get("launch"))
        choice = Choice(
            request.query_params.get("case"),
            launch[0] if launch else None,
            read_position("block", form.get("block")),
        )
        debugged = await asyncio.wrap_future(record(choice))
    except BuildError as error:
        raise HTTPException(422, "It does not build. Close this to see why.") from error
    except (UnsupportedError, InputError, GraderError, OSError) as error:
        raise HTTPException(422, sentence(str(error))) from error
    return JSONResponse(await run_in_threadpool(session_of, debugged, subject))
