import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


def examples(page):
    return re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/learning.md"])
def test_the_examples_run(page, tmp_path):
    assert examples(page)
    code = "\n".join(examples(page))
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
