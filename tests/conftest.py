import os

import pytest
from hypothesis import HealthCheck, Phase, settings

# Seeded and quick. For a deeper search with new seeds: PYCLF_PROFILE=deep pytest
common = {"deadline": None, "database": None, "suppress_health_check": list(HealthCheck)}
settings.register_profile("quick", max_examples=60, derandomize=True, **common)
settings.register_profile("deep", max_examples=600, derandomize=False, **common)
settings.register_profile("mutants", settings.get_profile("quick"), phases=[Phase.generate])
settings.load_profile(os.environ.get("PYCLF_PROFILE", "quick"))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    return forbid_skip((yield))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    return forbid_skip((yield))


def forbid_skip(report):
    """CI installs every optional tool, so there a skip means that an install went wrong."""
    if (
        report.skipped
        and os.environ.get("PYCLF_ALL_TOOLS")
        and "shared" not in str(report.longrepr)
    ):
        report.outcome = "failed"
    return report
