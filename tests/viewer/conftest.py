from itertools import count

import pytest

from tests.services import KEY, serving
from tests.setups import duel

_numbers = count(1)


@pytest.fixture(scope="module")
def site():
    """It outlives the pages, which would otherwise log that it has gone."""
    with serving(api_key=KEY) as api:
        yield api


@pytest.fixture
def start(site):
    return lambda setup=None: site.fight(f"fight-{next(_numbers)}", setup or duel())
