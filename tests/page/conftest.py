import pytest

import fcsolve
from tests.support.browser import DESKTOP, PATIENCE, chromium
from tests.support.server import running_server


@pytest.fixture(scope="package")
def browser():
    """Playwright keeps an event loop running, which would disturb other tests."""
    with chromium() as running:
        yield running


@pytest.fixture(scope="package")
def server():
    with running_server("--port", "0", "--timeout", "300") as running:
        yield running


@pytest.fixture
def open_url(browser):
    """The test fails if the page reports an error, or asks for anything but its own address."""
    pages, faults = [], []

    def open_page(url, screen=DESKTOP, **options):
        page = browser.new_page(**screen, **{"reduced_motion": "reduce", **options})
        pages.append(page)
        own = url.partition("#")[0]
        page.set_default_timeout(PATIENCE * 1000)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "net::ERR_" in message.text or faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.goto(url)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []


@pytest.fixture
def visit(open_url):
    """Opens a file."""
    return lambda path, screen=DESKTOP, **options: open_url(path.as_uri(), screen, offline=True, **options)


@pytest.fixture
def show(visit, tmp_path):
    """Opens the saved page of an answer."""

    def open_answer(answer, screen=DESKTOP, title=None, **options):
        path = tmp_path / "page.html"
        path.write_text(fcsolve.html_page(answer, title=title), encoding="utf-8")
        return visit(path, screen, **options)

    return open_answer
