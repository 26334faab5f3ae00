import os

import pytest
from filelock import FileLock

from tests.golden import workspace
from tests.support.cli import Home


@pytest.fixture(scope="session", autouse=True)
def environment(tmp_path_factory):
    """No test may see the developer's keys or workspace. One target folder keeps dbt's parse warm."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("TYPESAFE_", "OPENAI_", "SHIELDMART_", "DBT_")):
                patch.delenv(name)
        patch.setenv("NO_PROXY", "127.0.0.1")
        patch.setenv("DBT_TARGET_PATH", str(tmp_path_factory.mktemp("target")))
        yield


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "data")


@pytest.fixture(scope="module")
def module_home(tmp_path_factory):
    return Home(tmp_path_factory.mktemp("module") / "data")


@pytest.fixture(scope="session")
def golden(tmp_path_factory):
    """The golden set, imported, built and reported once for all workers. Tests must not change it."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "golden"
    with FileLock(f"{folder}.lock"):
        if not (folder / "data/report/index.html").exists():
            workspace.create(folder)
    return Home(folder / "data")
