from pathlib import Path

import pytest

from tests import problems

pytest.register_assert_rewrite("tests.documents.pages.line_checks", "tests.steps.topics.comparing")

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of public reference files, which is kept beside the project and not in it."""
    if not SHARED.is_dir():
        pytest.skip("the reference files in ../shared are not here")
    return SHARED


@pytest.fixture(scope="session")
def drawn():
    """`drawn(exercise, count, **settings)` gives that many students' problems, the same on every run."""

    def first(exercise, count=1, **settings):
        return [problems.drawn(exercise, student, **settings) for student in range(count)]

    return first


@pytest.fixture(scope="session")
def houses(tmp_path_factory):
    """`houses(**settings)` sets simple regression on the classroom example whose values course slides print."""
    folder = tmp_path_factory.mktemp("houses")
    prices = (245, 312, 279, 308, 199, 219, 405, 324, 319, 255)
    sizes = (1400, 1600, 1700, 1875, 1100, 1550, 2350, 2450, 1425, 1700)
    (folder / "houses.csv").write_text("price,size\n" + "".join(map("{},{}\n".format, prices, sizes)))

    def problem(exercise="simple-regression", **settings):
        return problems.on_file(folder / "houses.csv", exercise, "price ~ size", **settings)

    return problem
