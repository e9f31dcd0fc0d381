"""The `enfilade_baseline` fixture.

Pytest loads this at every start, so it stands outside the `enfilade` package and imports that only on use.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    import os
    from collections.abc import Callable

    from enfilade.baseline import Report


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("enfilade").addoption(
        "--enfilade-record",
        action="store_true",
        help="record the folders that enfilade_baseline is given, before checking them",
    )


@pytest.fixture
def enfilade_baseline(request: pytest.FixtureRequest) -> Callable[..., Report]:
    """Call it with a folder, and the test fails if an answer there has moved.

    A relative folder starts at the test's own file. The options are those of `enfilade.baseline.check`.
    """
    from enfilade import baseline
    from enfilade.errors import Error

    def check(folder: str | os.PathLike[str], **options: Any) -> Report:
        __tracebackhide__ = True
        path = request.path.parent / folder
        try:
            if request.config.getoption("enfilade_record"):
                baseline.record(path)
            report = baseline.check(path, **options)
        except Error as error:
            raise pytest.fail.Exception(str(error), pytrace=False) from None
        if not report.passed:
            pytest.fail(f"{report}\nIf that is intended, run pytest with --enfilade-record.", pytrace=False)
        return report

    return check
