"""What the page's script must know before Python is ready. src/facts.ts gives the same shape."""

import re

from bridge.datasets import DATA, EDGE, training_and_test
from bridge.lessons import LESSONS
from content import Chapter
from documents import read

from pyclf.course.blanks import chapter_functions, exercise
from pyclf.data.bundled import DATASETS
from pyclf.guards.limits import LIMITS
from pyclf.models.families import FAMILIES, default_pipeline
from pyclf.plots.svg import COLOURS


def default_settings(family: str) -> dict[str, str]:
    """The settings of a model, each with its default as `train --set` would take it."""
    settings = default_pipeline(family).model.get_params()
    return {
        name: "x".join(map(str, value)) if isinstance(value, tuple) else str(value)
        for name, value in settings.items()
        if name != "n_jobs"  # the page has one core
    }


def facts(chapters: list[Chapter]) -> dict[str, object]:
    titles = {chapter.name: re.sub(r"^\d+\. | ★", "", chapter.title) for chapter in chapters}
    return {
        "chapters": {
            name: {"title": title, "blank": exercise(name), "functions": [*chapter_functions(name)]}
            for name, title in titles.items()
        },
        "examples": {
            name: read(f"examples/{name}") for chapter in chapters for name in chapter.examples
        },
        "lessons": {
            name: {
                "data": lesson.data,
                "advice": lesson.advice,
                "loss": lesson.loss and lesson.loss.title,
                "settings": [{**s._asdict(), "values": [*s.values]} for s in lesson.settings],
            }
            for name, lesson in LESSONS.items()
        },
        "data": {
            name: {
                "title": data.title,
                "classes": [*data.classes],
                "features": data.features,
                **dict(zip(("training", "test"), training_and_test(name))),
            }
            for name, data in DATA.items()
        },
        "edge": EDGE,
        "colours": COLOURS,
        "families": {name: default_settings(name) for name in FAMILIES},
        "bundled": [*DATASETS],
        "mostBytes": LIMITS["bytes in a file"],
    }
