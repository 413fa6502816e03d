"""A lab.toml for a copy of the lab that has only the public cases."""

from typing import Any

from grader.course.cases import read_tests
from grader.course.kinds import DEFAULT_KIND, KIND_FORMATS
from grader.course.lab import Lab
from grader.errors import InputError
from grader.report.marks import rounded

Table = dict[str, Any]


def public_table(lab: Lab, table: Table) -> Table:
    """Rules and budgets on hidden cases go, and the points of those budgets with them."""
    hidden = read_tests(lab.folder / "tests/hidden")
    common = {rule["id"]: rule for rule in table.get("requires", [])}
    exercises = []
    for each in table["exercise"]:
        secret = hidden.case_names(each["id"])
        for question in each.get("question", []):
            if question["case"] in secret:
                raise InputError(
                    f"{lab.id}: the question {question['id']} is about a hidden case, so students"
                    " could not try it. Move that case to tests/public."
                )
        if not KIND_FORMATS[each.get("kind", DEFAULT_KIND)].has_code:
            exercises.append(each)
        else:
            rules = common | {rule["id"]: rule for rule in each.get("requires", [])}
            exercises.append(_without(secret, each | {"requires": [*rules.values()]}))
    shared = {key: value for key, value in table.items() if key != "requires"}
    return shared | {"public_copy": True, "exercise": exercises}


def _without(secret: set[str], exercise: Table) -> Table:
    limits = {
        key: [public for limit in exercise.get(key, []) if (public := _on_public(secret, limit))]
        for key in ("requires", "budget")
    }
    kept = {budget["id"] for budget in limits["budget"]}
    for budget in (each for each in limits["budget"] if "needs" in each):
        budget["needs"] = [other for other in budget["needs"] if other in kept]
    points = dict(exercise["points"])
    if budgets := exercise.get("budget"):
        points["efficient"] = rounded(
            points["efficient"] * _weight(limits["budget"]) / _weight(budgets)
        )
    return exercise | limits | {"points": points}


def _on_public(secret: set[str], limit: Table) -> Table | None:
    case = limit["case"]
    if isinstance(case, str):
        return None if case in secret else dict(limit)
    public = [name for name in case if name not in secret]
    return limit | {"case": public} if public else None


def _weight(budgets: list[Table]) -> float:
    return float(sum(budget.get("weight", 1) for budget in budgets))
