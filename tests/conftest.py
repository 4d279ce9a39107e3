import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


def missing(reason):
    """Skip on a user's machine and fail in CI, where everything must be present."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def data():
    """The folder of real data sets."""
    folder = os.environ.get("MVSO_KG_TEST_DATA")
    if not folder:
        missing("needs the real data: set MVSO_KG_TEST_DATA")
    return Path(folder).resolve()
