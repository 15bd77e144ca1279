import os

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
