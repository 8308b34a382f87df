import json
import os
import subprocess
import sys

import pytest

import plyforge


@pytest.fixture(scope="session", autouse=True)
def home(tmp_path_factory):
    """Keeps the tests, and the processes that they start, out of the user's own files."""
    folder = tmp_path_factory.mktemp("home")
    os.environ["PLYFORGE_HOME"] = str(folder)
    return folder


@pytest.fixture
def engine():
    return plyforge.Engine(threads=1, hash_mb=16)


class Command:
    prefix = (sys.executable, "-m", "plyforge")

    def __call__(self, *arguments):
        line = [*self.prefix, *map(str, arguments)]
        return subprocess.run(line, capture_output=True, text=True, check=False)

    def json(self, *arguments):
        done = self(*arguments, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)


@pytest.fixture
def command():
    return Command()
