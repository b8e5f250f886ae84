"""import-linter compares siblings, so it misses a circle through a package's own `__init__`."""

import grimp


def test_no_module_imports_a_package_that_imports_it():
    graph = grimp.build_graph("arkadia_rules", "arkadia_client", "arkadia_server", cache_dir=None)
    circles = [
        (package, importer)
        for package in graph.modules
        if graph.find_children(package)
        for importer in graph.find_modules_that_directly_import(package)
        if graph.chain_exists(package, importer)
    ]
    assert circles == []
