import pytest


def pytest_configure(config):
    config.addinivalue_line("markers", "sweep: its first case is a quick test, and the others are slow")


def pytest_itemcollected(item):
    if item.get_closest_marker("sweep") and any(item.callspec.indices.values()):
        item.add_marker(pytest.mark.slow)
