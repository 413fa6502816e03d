"""The page that shows similar submissions side by side."""

from collections.abc import Sequence

from grader.batch.outputs.similarity import Pair
from grader.batch.running.plan import Plan
from grader.batch.students.portfolios import Portfolio
from grader.pages.rendering import render

PAIRS_SHOWN = 50


def similarity_page(plan: Plan, portfolios: Sequence[Portfolio], pairs: Sequence[Pair]) -> str:
    names = {each.student.id: each.student.name for each in portfolios}
    return render("similarity.html", plan=plan, pairs=pairs, shown=PAIRS_SHOWN, names=names)
