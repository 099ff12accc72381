"""The layout of the source, and what the installed package says of itself."""

import ast
import graphlib
import importlib.metadata
import re

import pytest


def python_imports(text):
    """The package's own modules that `text` imports, also inside a function or only for a type checker."""
    found = set()
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.ImportFrom) and node.level == 1:
            found |= {node.module} if node.module else {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module.startswith("grundy"):
            found.add(node.module.partition(".")[2] or "__init__")
    return found


def rust_imports(text):
    """The Rust modules that `text` declares or names, and the Python modules that it imports."""
    declared = re.findall(r"^mod (\w+);", text, re.MULTILINE)
    named = re.findall(r"\b(?:crate|super)::(\w+)", text)
    for group in re.findall(r"\b(?:crate|super)::\{([^;]*)\};", text):
        named += re.findall(r"\b[a-z_]+\b", group)
    return {f"{name}.rs" for name in declared + named} | set(re.findall(r'import\([^"]*"grundy\.(\w+)"', text))


@pytest.fixture
def imports(root):
    found = {"_native": {"lib.rs"}}
    for path in root.glob("python/package/grundy/*.py"):
        found[path.stem] = python_imports(path.read_text(encoding="utf-8"))
    for path in root.glob("python/src/*.rs"):
        found[path.name] = rust_imports(path.read_text(encoding="utf-8"))
    return found


def test_no_modules_import_each_other_in_a_circle(imports):
    assert {"_native", "_positions"} <= imports["_game"]
    assert {"errors.rs", "_errors"} <= imports["work.rs"]
    graphlib.TopologicalSorter(imports).prepare()


def test_a_circle_through_the_native_part_would_be_found(imports):
    imports["_collections"] |= python_imports("if TYPE_CHECKING:\n    from ._game import Game")
    with pytest.raises(graphlib.CycleError):
        graphlib.TopologicalSorter(imports).prepare()


def test_the_wheel_has_a_description_and_the_licences(root):
    wheel = importlib.metadata.distribution("grundy")
    metadata = wheel.read_text("METADATA")
    assert (root / "python/README.md").read_text(encoding="utf-8").strip() in metadata
    assert "docs.rs" not in metadata
    for name in ("LICENSE-APACHE", "LICENSE-MIT"):
        assert name in wheel.metadata.get_all("License-File")
        assert wheel.read_text(f"licenses/{name}") == (root / name).read_text(encoding="utf-8")
