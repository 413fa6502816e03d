"""The addresses that `grader serve` answers. A name in one is never used as a path."""

from collections.abc import Awaitable, Callable, Collection

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.base import BaseHTTPMiddleware
from starlette.requests import Request
from starlette.responses import (
    HTMLResponse,
    JSONResponse,
    PlainTextResponse,
    RedirectResponse,
    Response,
)
from starlette.routing import Route

from grader import settings
from grader.course.lab import Lab
from grader.errors import GraderError, InputError
from grader.pages.course import CoursePages
from grader.pages.documents import address_of, readable_files
from grader.pages.rendering import SERVED_BUNDLES, content_policy
from grader.server.guard import reason_to_refuse
from grader.server.live import LiveResults
from grader.server.requests import read_form
from grader.server.workbench import Workbench
from grader.slides.deck import all_decks, read_deck
from grader.slides.page import deck_page
from grader.study.hints import take_hint
from grader.study.predictions import keep_answer
from grader.study.progress import progress_file
from grader.study.scratch import Scratch
from grader.study.solution import insist_on_solution
from grader.study.standing import turn_to
from grader.study.task import Task

_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": f"{content_policy(True, SERVED_BUNDLES)}; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
# A deck holds nothing of the student's. It carries its own scripts, and frames itself for notes.
_DECK_POLICY = "default-src 'self' data: 'unsafe-inline'; frame-ancestors 'self'"


def course_app(live: LiveResults, other_names: Collection[str]) -> Starlette:
    async def guard(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
        refusal = reason_to_refuse(request, other_names)
        response = PlainTextResponse(refusal, 403) if refusal else await answer(request)
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    site, exercise = _Site(live), "/labs/{lab}/exercises/{exercise}"
    bench = Workbench(live, site.scratch, site.task_of)
    routes = [
        Route("/", site.overview),
        Route("/changes", site.changes),
        Route("/slides/{deck}", site.deck),
        Route("/read/{name:path}", site.document),
        Route("/labs/{lab}", site.lesson),
        Route("/labs/{lab}/experiments", site.experiments),
        Route(exercise, site.exercise),
        Route(f"{exercise}/hint", site.hint, methods=["POST"]),
        Route(f"{exercise}/answer", site.answer, methods=["POST"]),
        Route(f"{exercise}/grade", site.grade, methods=["POST"]),
        Route(f"{exercise}/solution", site.solution, methods=["GET", "POST"]),
        Route(exercise + "/files/{name:path}", bench.exercise_file, methods=["GET", "PUT"]),
        Route(f"{exercise}/debug", bench.debug_exercise, methods=["POST"]),
        Route("/editor/{name}", bench.editor_script),
        Route("/scratch", site.scratch_page),
        Route("/scratch/file", bench.scratch_file, methods=["GET", "PUT"]),
        Route("/scratch/sim", bench.run_scratch, methods=["POST"]),
        Route("/scratch/profile", bench.run_scratch, methods=["POST"]),
        Route("/scratch/debug", bench.debug_scratch, methods=["POST"]),
    ]
    return Starlette(
        routes=routes,
        middleware=[Middleware(BaseHTTPMiddleware, dispatch=guard)],
        exception_handlers=dict.fromkeys([404, InputError, GraderError, OSError], site.failure),
    )


class _Site:
    def __init__(self, live: LiveResults) -> None:
        self._live = live
        self.scratch = Scratch()

    def overview(self, _: Request) -> Response:
        return HTMLResponse(self._pages().overview())

    def changes(self, _: Request) -> Response:
        grading = self._live.grading
        return JSONResponse({"version": self._version(), "grading": grading and grading.name})

    def deck(self, request: Request) -> Response:
        path = next((at for at in all_decks() if at.stem == request.path_params["deck"]), None)
        if path is None:
            raise HTTPException(404)
        headers = {"Content-Security-Policy": _DECK_POLICY}
        return HTMLResponse(deck_page(read_deck(path)), headers=headers)

    def document(self, request: Request) -> Response:
        name = request.path_params["name"]
        files = readable_files(self._labs())
        if name not in files:
            raise HTTPException(404)
        return HTMLResponse(self._pages().document(name, files[name]))

    def lesson(self, request: Request) -> Response:
        return HTMLResponse(self._pages().lesson(self._lab(request)))

    def experiments(self, request: Request) -> Response:
        return HTMLResponse(self._pages().experiments(self._lab(request)))

    def exercise(self, request: Request) -> Response:
        return self._exercise_page(self.task_of(request))

    def scratch_page(self, _: Request) -> Response:
        return HTMLResponse(self._pages().scratch(self.scratch))

    def hint(self, request: Request) -> Response:
        task = self.task_of(request)
        take_hint(task)
        return RedirectResponse(f"{address_of(task)}#hints", 303)

    def grade(self, request: Request) -> Response:
        task = self.task_of(request)
        self._live.grade_again(task)
        return RedirectResponse(address_of(task), 303)

    async def answer(self, request: Request) -> Response:
        form = await read_form(request)
        return await run_in_threadpool(self._keep_answer, self.task_of(request), form)

    def solution(self, request: Request) -> Response:
        task = self.task_of(request)
        if request.method == "POST":
            insist_on_solution(task)
            return RedirectResponse(f"{address_of(task)}/solution", 303)
        return HTMLResponse(self._pages().solution(task))

    def failure(self, _: Request, error: Exception) -> Response:
        is_missing = isinstance(error, HTTPException)
        message = "There is no such page." if is_missing else str(error)
        return HTMLResponse(
            CoursePages.failure(message, self._version()), 404 if is_missing else 500
        )

    def _keep_answer(self, task: Task, form: dict[str, str]) -> Response:
        question = next((q for q in task.exercise.questions if q.id == form.get("question")), None)
        if question is None:
            raise HTTPException(404)
        task.prepare()
        try:
            keep_answer(task, question, form.get("answer", ""))
        except InputError as error:
            return self._exercise_page(task, {question.id: str(error)})
        turn_to(task)
        return RedirectResponse(f"{address_of(task)}#question-{question.id}", 303)

    def _exercise_page(self, task: Task, refusals: dict[str, str] | None = None) -> Response:
        task.prepare()
        pages, graded = self._pages(), self._live.latest(task)
        page = pages.exercise(
            task,
            report=graded.report if graded else None,
            problem=graded.problem if graded else "",
            is_fresh=self._live.is_fresh(task),
            refusals=refusals or {},
        )
        return HTMLResponse(page, 422 if refusals else 200)

    def _pages(self) -> CoursePages:
        return CoursePages(self._live.tasks, self._version(), self._live.last_saved)

    def _version(self) -> str:
        """Changes whenever a page might, by our own doing or that of another grader."""
        files = [progress_file(), *settings.workspace_folder().glob("experiments/*/*")]
        latest = max((file.stat().st_mtime_ns for file in files if file.exists()), default=0)
        return f"{self._live.version}-{latest}"

    def _labs(self) -> list[Lab]:
        return list({task.lab.id: task.lab for task in self._live.tasks}.values())

    def _lab(self, request: Request) -> Lab:
        for lab in self._labs():
            if lab.id == request.path_params["lab"]:
                return lab
        raise HTTPException(404)

    def task_of(self, request: Request) -> Task:
        for task in self._live.tasks:
            if task.key == "{lab}/{exercise}".format(**request.path_params):
                return task
        raise HTTPException(404)
