from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside functions count too. `prepare` raises CycleError, which names the modules."""
    graph = grimp.build_graph("accounts", "config", "frontend", "games", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "games.engine.referee" in imports["games.matches.moves"]
    TopologicalSorter(imports).prepare()
