"""scikit-learn's own checks of an estimator. The docs list each that fails, with its reason."""

import re

import pytest
from fitted import one_of
from support import ROOT

import pyclf
from pyclf.models.families import MODELS

checks = pytest.importorskip("sklearn.utils.estimator_checks")

PAGE = (ROOT / "docs/scikit-learn.md").read_text(encoding="utf-8")
LISTED = re.findall(r"(?m)^\| (`check_.*?) \| (.*?) \| (?:wording|the exception|departure)", PAGE)
CLASSIFIERS = [*map(one_of, MODELS.values()), pyclf.GridSearchCV(pyclf.GaussianNB(), {}, cv=2)]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("model", CLASSIFIERS, ids=repr)
def test_four_in_five_pass_and_those_that_fail_are_the_listed_ones(model):
    results = checks.check_estimator(model, on_fail=None)
    expected = {
        name
        for names, models in LISTED
        if models == "all" or f"`{type(model).__name__}`" in models
        for name in re.findall(r"`(\w+)`", names)
    }
    assert {item["check_name"] for item in results if item["status"] == "failed"} == expected
    assert sum(item["status"] == "passed" for item in results) >= 0.8 * len(results)
