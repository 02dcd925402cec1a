"""What import-linter's contracts do not cover."""

from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import copydesk
import copydesk_cli
import copydesk_desk
import copydesk_flows

PACKAGES = (copydesk, copydesk_desk, copydesk_flows, copydesk_cli)


def packages_of(module):
    return {module.rsplit(".", depth)[0] for depth in range(1, module.count(".") + 1)}


def test_no_import_makes_a_cycle_even_from_inside_a_function():
    graph = grimp.build_graph(*(package.__name__ for package in PACKAGES), cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "copydesk.runs.run" in imports["copydesk.api"]  # which `revise` imports
    for module, imported in imports.items():  # importing a module first runs its packages
        imported |= {p for other in imported for p in packages_of(other)} - packages_of(module)
        imported.discard(module)
    assert set(TopologicalSorter(imports).static_order()) == graph.modules


def test_only_the_store_opens_a_session():
    files = [file for package in PACKAGES for file in Path(package.__path__[0]).rglob("*.py")]
    texts = {file: file.read_text(encoding="utf-8") for file in files}
    opening = [f for f, text in texts.items() if ".session()" in text or ".transaction()" in text]
    assert {file.parent.name for file in opening} == {"store"}
