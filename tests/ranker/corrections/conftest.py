import pytest

import namesake


@pytest.fixture
def linker(own_kb):
    return namesake.load(own_kb)
