import pytest


@pytest.fixture(autouse=True)
def _small_stock_of_a_made_problem(request):
    """A bundled problem keeps its whole stock, which other tests share."""
    if "make_problem" in request.fixturenames:
        request.getfixturevalue("small_stock")
