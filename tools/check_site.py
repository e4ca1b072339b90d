"""Check the rendered site: its links, and then each page and the search in Chromium, on loopback."""

import os
import re
import shutil
import sys
import threading
from collections.abc import Iterator
from functools import partial
from html.parser import HTMLParser
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

import click
from playwright.sync_api import Page, sync_playwright

import marsnb

LITTER = re.compile(
    r"Traceback \(most recent|\d+%\|| at 0x[0-9a-f]+|Warning: |^Skipped: |/(tmp|home|root)/\w", re.MULTILINE
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


class Document(HTMLParser):
    """The anchors and the references of one page."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.anchors: set[str] = set()
        self.references: list[str] = []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.anchors |= {value for name, value in attrs if name == "id" and value}
        self.references += [value for name, value in attrs if name in ("href", "src") and value]


def link_problems(site: Path, pages: list[Path]) -> Iterator[str]:
    documents, reached = {page: Document(page) for page in pages}, set()
    for page, document in documents.items():
        for url in map(urlsplit, document.references):
            if url.scheme or url.netloc:
                continue
            target = (page.parent / unquote(url.path)).resolve() if url.path else page
            reached.add(target)
            if not target.exists() or (
                url.fragment and target in documents and url.fragment not in documents[target].anchors
            ):
                yield f"{page.relative_to(site)}: broken link to {url.geturl()}"
    yield from (f"{page.relative_to(site)}: no page links to it" for page in pages if page not in reached)
    anchors = {anchor for document in documents.values() for anchor in document.anchors}
    yield from (f"{name} has no description" for name in marsnb.__all__ if name.lower() not in anchors)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        """Requests are not news."""


def page_problems(tab: Page, root: str, names: list[str], screenshots: Path | None) -> Iterator[str]:
    events: list[str] = []
    tab.on("pageerror", lambda error: events.append(f"script error: {error}"))
    tab.on("request", lambda request: events.extend([] if request.url.startswith(root) else [f"calls {request.url}"]))
    tab.route(lambda url: not url.startswith(root), lambda route: route.abort())
    for name in names:
        tab.goto(root + name)
        events += [
            f"shows {found[0]!r}" for found in LITTER.finditer("\n".join(tab.locator(".cell-output").all_inner_texts()))
        ]
        if tab.evaluate("[...document.images].some(image => !image.naturalWidth)"):
            events.append("has an image that does not load")
        if tab.evaluate("document.documentElement.scrollWidth > window.innerWidth"):
            events.append("is wider than the window")
        if screenshots:
            tab.screenshot(path=screenshots / f"{name.replace('/', '-')}.png", full_page=True)
        yield from (f"{name}: {event}" for event in events)
        events.clear()

    tab.goto(root + "index.html")
    tab.locator(".aa-Input").first.press_sequentially("retirement")
    tab.locator(".search-result-link[href*='retirement.html']").first.wait_for()


@click.command(help=__doc__)
@click.argument("site", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.option("--screenshots", type=Path, help="A folder for a picture of each page.")
def main(site: Path, screenshots: Path | None) -> None:
    if not (chromium := os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")):
        raise click.ClickException("Put chromium on PATH, or name the program in the variable CHROMIUM.")
    pages = sorted(page for page in site.rglob("*.html") if "site_libs" not in page.parts)
    problems = list(link_problems(site, pages))
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site)) as server,
        sync_playwright() as driver,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        tab = driver.chromium.launch(executable_path=chromium, args=QUIET).new_page(
            viewport={"width": 1400, "height": 900}
        )
        names = [page.relative_to(site).as_posix() for page in pages]
        problems += page_problems(tab, f"http://127.0.0.1:{server.server_port}/", names, screenshots)
        server.shutdown()
    print(*problems, f"Checked {len(pages)} pages and the search; problems: {len(problems)}", sep="\n")
    sys.exit(bool(problems))


if __name__ == "__main__":
    main()
