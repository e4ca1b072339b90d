"""Check the rendered site: its links, and then in Chromium each page, a phone's screen and the search, on loopback."""

import re
import sys
import threading
from collections.abc import Iterator
from functools import partial
from html.parser import HTMLParser
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlsplit

import click
from playwright.sync_api import Page, expect

import marsnb
from marsnb._testing.browser import chromium_path, open_tab

LITTER = re.compile(
    r"Traceback \(most recent|\d+%\|| at 0x[0-9a-f]+|Warning: |^Skipped: |/(tmp|home|root)/\w", re.MULTILINE
)
WIDTHS = (1280, 390)
# What a page must not do, and the script that finds out.
FAULTS = {
    "has an image that does not load": "[...document.images].some(image => !image.naturalWidth)",
    "has a figure with no alt text": "[...document.querySelectorAll('main img')].some(image => !image.alt)",
    "has a figure that can't be enlarged": "document.querySelector('main img:not(.lightbox img)')",
    "scrolls sideways": "document.documentElement.scrollWidth > window.innerWidth",
    "runs options together": r"[...document.querySelectorAll('pre')].some(p => /^ +--\w.*  \w/m.test(p.innerText))",
}
# For each query, a page that must be among the first three found.
SEARCHES = {
    "score STAR": r"tutorials/particles|formats/|reference/score/evaluate",
    "copick unit": r"formats/",
    "STAR vs copick": r"tutorials/particles|formats/cryoet",
    "how do I read a Zooniverse export?": r"(tutorials|formats)/zooniverse|reference/read/read_zooniverse",
    "csv": r"formats/",
    "consensus threshold": r"reference/clusterers",
    "too many objects": r"reference/clusterers",
    "catalogue columns": r"reference/catalogue",
    "winning label's share": r"reference/catalogue",
    "prefix subject_": r"reference/catalogue",
}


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
        outputs = "\n".join(tab.locator(".cell-output").all_inner_texts())
        events += [f"shows {found[0]!r}" for found in LITTER.finditer(outputs)]
        if name != "index.html" and tab.locator(f"#quarto-sidebar a[href$='/{name}']").count() == 0:
            events.append("is not in the sidebar")
        for width in WIDTHS:
            tab.set_viewport_size({"width": width, "height": 900})
            events += [fault for fault, script in FAULTS.items() if tab.evaluate(f"Boolean({script})")]
            if screenshots:
                tab.screenshot(path=screenshots / f"{name.replace('/', '-')}-{width}.png", full_page=True)
        yield from (f"{name}: {event}" for event in dict.fromkeys(events))
        events.clear()


def reference_problems(tab: Page, root: str) -> Iterator[str]:
    """Each public name is in the sidebar, and a figure can be enlarged on a phone."""
    tab.set_viewport_size({"width": min(WIDTHS), "height": 900})
    tab.goto(root + "reference/plot/plot_surface.html")
    listed = {text.strip() for text in tab.locator("#quarto-sidebar a[href*='/reference/']").all_text_contents()}
    yield from (f"{name} is not in the sidebar" for name in marsnb.__all__ if name not in listed)
    tab.locator("main img").first.click()
    expect(tab.locator(".gslide.current img")).to_have_css("width", "800px")
    tab.goto(root + "reference/aggregate/aggregate.html")
    if "the catalogue" not in tab.locator("p", has_text="Returns").first.inner_text():
        yield "aggregate does not say what it returns"


def found_by(tab: Page, query: str) -> list[str]:
    """The pages that the search box lists, in order."""
    tab.locator(".aa-Input").first.fill(query)
    links = tab.locator(".search-result-link")
    tab.wait_for_function(
        "query => document.querySelector('.quarto-search-no-results')"
        " || decodeURI(document.querySelector('.search-result-link')?.href).split('#')[0].endsWith('q=' + query)",
        arg=query,
    )
    return list(dict.fromkeys(urlsplit(link.get_attribute("href") or "").path for link in links.all()))


def search_problems(tab: Page, root: str) -> Iterator[str]:
    tab.set_viewport_size({"width": max(WIDTHS), "height": 900})
    tab.goto(root + "index.html")
    wanted = [(query, page, 3) for query, page in SEARCHES.items()]
    for query, page, n_first in wanted + [(name, rf"reference/\w+/{name}\.html", 1) for name in marsnb.__all__]:
        if not any(re.search(page, path) for path in found_by(tab, query)[:n_first]):
            yield f"A search for {query!r} does not lead with {page}"
            tab.reload()


@click.command(help=__doc__)
@click.argument("site", type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path))
@click.option("--screenshots", type=Path, help="A folder for a picture of each page.")
def main(site: Path, screenshots: Path | None) -> None:
    if not chromium_path():
        raise click.ClickException("Put chromium on PATH, or name the program in the variable CHROMIUM.")
    pages = sorted(page for page in site.rglob("*.html") if "site_libs" not in page.parts)
    problems = list(link_problems(site, pages))
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site)) as server,
        open_tab(max(WIDTHS)) as tab,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        root = f"http://127.0.0.1:{server.server_port}/"
        problems += page_problems(tab, root, [page.relative_to(site).as_posix() for page in pages], screenshots)
        problems += [*reference_problems(tab, root), *search_problems(tab, root)]
        server.shutdown()
    print(*problems, f"Checked {len(pages)} pages and the search; problems: {len(problems)}", sep="\n")
    sys.exit(bool(problems))


if __name__ == "__main__":
    main()
