"""One submission's grade as the results file of Gradescope or PrairieLearn."""

from typing import Any

from lfl.grading.grades import ExerciseGrade, SubmissionGrade, plain_number, shown

VISIBILITIES = ("visible", "after_due_date", "after_published", "hidden")
NOT_GRADED = "The autograder did not finish, so this submission has no grade yet. Please tell the course staff."
_RESULTS_CHARACTERS = 75_000  # PrairieLearn takes 1 MB, and JSON may spend 12 bytes on a character.


def _review(submission: SubmissionGrade) -> str:
    exercises = submission.having("undecided")
    points = sum(exercise.points("undecided") for exercise in exercises)
    names = ", ".join(exercise.name for exercise in exercises)
    return f"NEEDS REVIEW: {names}. The score is not final: staff may add up to {shown(points)}." if points else ""


def _output(exercise: ExerciseGrade, count: int) -> str:
    return f"{exercise.status}\n{exercise.feedback}".strip()[: _RESULTS_CHARACTERS // (2 * count)]


def gradescope_results(submission: SubmissionGrade, visibility: str = "visible") -> dict[str, Any]:
    tests = []
    for number, exercise in enumerate(submission.exercises, 1):
        test = {
            "name": exercise.name,
            "number": str(number),
            "max_score": plain_number(exercise.max_score),
            "output": _output(exercise, len(submission.exercises)),
            "tags": [exercise.status],
        }
        if "undecided" in exercise.parts:
            test["name"] = f"{exercise.name} (needs review)"
        else:
            test |= {
                "score": plain_number(exercise.score),
                "status": "passed" if exercise.status == "right" else "failed",
            }
        tests.append(test)
    return {
        "score": plain_number(submission.score),
        "output": _review(submission),
        # The default formats render HTML, which would swallow a counterexample such as "<a".
        **dict.fromkeys(["output_format", "test_output_format", "test_name_format"], "text"),
        "visibility": visibility,
        "extra_data": {"needs_review": [exercise.name for exercise in submission.having("undecided")]},
        "tests": tests,
    }


def prairielearn_results(submission: SubmissionGrade) -> dict[str, Any]:
    count = len(submission.exercises)
    if not submission.having("right") and not submission.having("wrong"):
        errors = [f"{exercise.name}: {_output(exercise, count)}" for exercise in submission.exercises]
        return {"gradable": False, "format_errors": errors, "message": _review(submission)}
    tests = [
        {
            "name": exercise.name + (" (needs review)" if "undecided" in exercise.parts else ""),
            "points": plain_number(exercise.score),
            "max_points": plain_number(exercise.max_score - exercise.points("undecided")),
            "output": _output(exercise, count),
        }
        for exercise in submission.exercises
    ]
    score = float(submission.score / submission.max_score) if submission.max_score else 1.0
    return {"gradable": True, "score": score, "message": _review(submission), "tests": tests}


def unfinished_results(platform: str) -> dict[str, Any]:
    """Written before grading starts, so that a file is there whatever happens."""
    if platform == "gradescope":
        return {"score": 0, "output": NOT_GRADED, "output_format": "text", "extra_data": {"needs_review": ["all"]}}
    return {"gradable": False, "format_errors": [NOT_GRADED]}
