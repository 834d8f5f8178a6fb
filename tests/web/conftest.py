import pytest

from tests.web.browser import Device, Server, launch


@pytest.fixture
def server(home):
    running = Server()
    yield running
    running.kill()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield launch(playwright)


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
