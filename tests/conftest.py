import math
import os
import shutil
import subprocess
from pathlib import Path

import pytest
from filelock import FileLock

from shieldmart import notices
from shieldmart.installation import PROJECT
from shieldmart.store.compiled import fill_cache
from shieldmart.store.workspace import WorkspacePaths
from tests.golden import workspace
from tests.support.cli import DBT, Home


@pytest.fixture(scope="session", autouse=True)
def environment(tmp_path_factory):
    """No test may see the developer's keys, workspace or cache. One target folder keeps dbt's parse warm."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith(("TYPESAFE_", "OPENAI_", "SHIELDMART_", "DBT_")):
                patch.delenv(name)
        patch.setenv("XDG_CACHE_HOME", str(shared(tmp_path_factory) / "cache"))
        patch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
        patch.setattr(notices, "TICK_S", math.inf)  # No output may depend on how fast the machine is.
        patch.setenv("NO_PROXY", "127.0.0.1")
        patch.setenv("DBT_TARGET_PATH", str(tmp_path_factory.mktemp("target")))
        yield


def shared(factory):
    base = factory.getbasetemp()
    return base.parent if "PYTEST_XDIST_WORKER" in os.environ else base


def made_once(factory, name, make):
    """A folder that one worker makes, and all of them read."""
    folder = shared(factory) / name
    with FileLock(f"{folder}.lock"):
        if not (folder / "done").exists():
            make(folder)
            (folder / "done").touch()
    return folder


@pytest.fixture(scope="session")
def empty(tmp_path_factory, request):
    """Built by plain `dbt build`, unit tests and all, through a relative path with awkward characters."""
    name = "it's a [home] $1"
    if os.environ.get("PYTEST_XDIST_WORKER") == "gw1":
        request.getfixturevalue("golden")  # The other slow build, in place of a wait for this one.

    def make(folder):
        paths = {"SHIELDMART_HOME": os.path.relpath(folder / name, PROJECT), "DBT_LOG_PATH": str(folder)}
        subprocess.run([DBT, "build", "--quiet"], cwd=PROJECT, env=os.environ | paths, check=True)
        shutil.copy(Path(os.environ["DBT_TARGET_PATH"], "manifest.json"), folder)
        fill_cache(WorkspacePaths(folder / name))

    return Home(made_once(tmp_path_factory, "empty", make) / name)


@pytest.fixture
def home(empty, tmp_path):
    """No records yet. The cache has the compiled models, so its marts take only a refresh."""
    (tmp_path / "data").mkdir()
    return Home(tmp_path / "data")


@pytest.fixture(scope="module")
def module_home(empty, tmp_path_factory):
    (root := tmp_path_factory.mktemp("module") / "data").mkdir()
    return Home(root)


@pytest.fixture(scope="session")
def golden(tmp_path_factory):
    """The golden set, imported, built by dbt and reported. Tests must not change it."""
    return Home(made_once(tmp_path_factory, "golden", workspace.create) / "data")
