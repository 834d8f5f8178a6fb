from contextlib import ExitStack
from functools import cache

import pytest

from tests.web.browser import Device, Server, launch


@pytest.fixture
def server(home):
    running = Server()
    yield running
    running.kill()


@cache
def _launched():
    from playwright.sync_api import sync_playwright

    with ExitStack() as stack:
        return launch(stack.enter_context(sync_playwright())), stack.pop_all()


@pytest.fixture
def browser():
    return _launched()[0]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    """One browser serves a run of tests. While it is open, no test could start an event loop."""
    try:
        return (yield)
    finally:
        is_wanted = nextitem and "browser" in nextitem.fixturenames
        if _launched.cache_info().currsize and not is_wanted:
            _launched()[1].close()
            _launched.cache_clear()


@pytest.fixture
def device(browser):
    opened = []

    def open_at(url, *size, **options):
        opened.append(Device(browser, url, *size, **options))
        return opened[-1]

    yield open_at
    for each in opened:
        each.context.close()
    assert [trouble for each in opened for trouble in each.troubles] == []
