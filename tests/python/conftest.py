import os
import random

import pytest

SEED = int(os.environ.get("NIMBERS_TEST_SEED", "1"), 0)


@pytest.fixture
def rng():
    print(f"NIMBERS_TEST_SEED={SEED}")
    return random.Random(SEED)
