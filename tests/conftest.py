import gc
import os
import sys

import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("support")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure(config):
    """Tests share one cache of machine code, leave the user's own alone, and verify all IR."""
    os.environ.setdefault("BOARDWRIGHT_CACHE", str(config.rootpath / ".pytest_cache" / "code"))
    os.environ.setdefault("BOARDWRIGHT_VERIFY", "1")
    # Without bytecode, each command that a test starts would first compile the whole engine.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    gc.set_threshold(100_000, 10, 4)  # loading makes many objects, and few of them are garbage


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests live to the end


def pytest_sessionfinish():
    gc.freeze()  # or pytest's last collections outlast xdist's patience, and it interrupts them


def pytest_addoption(parser):
    parser.addoption(
        "--need-programs",
        action="store_true",
        help="fail the tests that would be skipped for lack of Chromium, Graphviz or Neovim",
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("need_programs"):
        reason = str(report.longrepr)
        if any(program in reason for program in ("Chromium", "playwright", "Graphviz", "Neovim")):
            report.outcome, report.longrepr = "failed", f"this may not be skipped: {reason}"
    return report
