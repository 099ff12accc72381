"""The examples in the docs, the docstrings and the notebook."""

import doctest
import inspect
import os
import re
import shutil
import subprocess
import sys

import nbclient
import nbformat
import pytest

import grundy


def python_blocks(path):
    return re.findall(r"^```python\n(.*?)^```", path.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def test_the_page_and_the_docstrings(root):
    page = doctest.testfile(str(root / "docs/python.md"), module_relative=False, encoding="utf-8")
    description = doctest.testfile(str(root / "python/README.md"), module_relative=False, encoding="utf-8")
    for result in (page, description, doctest.testmod(grundy)):
        assert (result.failed, result.attempted > 0) == (0, True)


def test_the_readme(root):
    (block,) = python_blocks(root / "README.md")
    exec(block, {})


@pytest.mark.skipif("GRUNDY" not in os.environ, reason="GRUNDY must be the path of the command")
def test_the_recipe_for_pandas(root, tmp_path, monkeypatch):
    page = root / "docs/recipes.md"
    (command,) = re.findall(r"^\$ grundy (.* > all.jsonl)$", page.read_text(encoding="utf-8"), re.MULTILINE)
    shutil.copytree(root / "graphs", tmp_path / "graphs")
    monkeypatch.chdir(tmp_path)
    subprocess.run(f'"$GRUNDY" {command}', shell=True, check=True)
    (block,) = python_blocks(page)
    exec(block, {})


def test_the_notebook(root):
    notebook = nbclient.execute(nbformat.read(root / "python/example.ipynb", as_version=4))
    shown = {kind for cell in notebook.cells for output in cell.get("outputs", []) for kind in output.get("data", {})}
    assert {"image/svg+xml", "text/html"} <= shown


def test_every_public_name_has_a_docstring():
    for item in (getattr(grundy, name) for name in [*grundy.__all__, "sum"]):
        members = [member for name, member in vars(item).items() if not name.startswith("_")]
        for member in [item, *filter(inspect.isfunction, members)]:
            assert member.__doc__, member


def test_pandas_and_networkx_are_optional():
    script = "import sys, grundy; grundy.rule('nim@3').solve().to_dot(); print({'pandas', 'networkx'} & {*sys.modules})"
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "set()\n"
    )
