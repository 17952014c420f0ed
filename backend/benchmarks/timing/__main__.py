"""Times every feature through every interface, and prints the tables in Markdown.

make web && cd backend && python -m benchmarks.timing
"""

import argparse
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.browsing import browsing, serving
from benchmarks.timing import any_size, from_files, in_page, over_http
from benchmarks.timing.clocks import Doorbell, Timings
from benchmarks.timing.project import Project, make_project

TEXTS = {"short": 0, "20KB": 20_000}
INTERFACES = ["Page", "HTTP", "CLI", "Python"]


def through(interface: str, project: Project, url: str) -> Timings:
    if interface == "HTTP":
        yield from over_http.timings(project, url)
    elif interface == "Page":
        with browsing(url) as page:
            yield from in_page.timings(project, page)
    elif interface == "CLI":
        yield from from_files.timings(project, from_files.as_command, seed=2)
    else:
        yield from from_files.timings(project, from_files.as_call, seed=3)


def measure(rows: int, characters: int, interfaces: list[str]) -> Iterator[tuple[str, str, float]]:
    with TemporaryDirectory() as folder, Doorbell() as doorbell:
        project = make_project(Path(folder), rows, characters, doorbell)
        with serving(project.home) as url:
            # HTTP goes first, since it times the server's cold caches.
            for interface in sorted(interfaces, key=lambda name: name != "HTTP"):
                for feature, seconds in through(interface, project, url):
                    yield feature, interface, seconds
        doorbell.shutdown()


def figure(seconds: float | None) -> str:
    if seconds is None:
        return "-"
    return f"{seconds:.{2 if seconds < 1 else 1 if seconds < 10 else 0}f}"


def show(headers: list[str], lines: list[list[str]]) -> None:
    print()
    for cells in (headers, ["---"] * len(headers), *lines):
        print(f"| {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", nargs="*", type=int, default=[100, 100_000])
    parser.add_argument("--texts", nargs="+", choices=TEXTS, default=["short"])
    parser.add_argument("--interfaces", nargs="+", choices=INTERFACES, default=INTERFACES)
    parser.add_argument("--sizes-only", action="store_true", help="leave out the second table")
    args = parser.parse_args()
    sizes = list(product(args.texts, args.rows))
    times: dict[str, dict[str, dict[tuple[str, int], float]]] = defaultdict(
        lambda: defaultdict(dict)
    )
    for text, rows in sizes:
        for feature, interface, seconds in measure(rows, TEXTS[text], args.interfaces):
            print(text, rows, interface, feature, figure(seconds), sep=", ", file=sys.stderr)
            times[feature][interface][text, rows] = seconds

    def cell(by_size: dict[tuple[str, int], float]) -> str:
        return " / ".join(figure(by_size.get(size)) for size in sizes) if by_size else ""

    title = " / ".join(f"{rows:,} {text}" for text, rows in sizes)
    show(
        [f"Seconds at {title}", *args.interfaces],
        [[name, *(cell(own[way]) for way in args.interfaces)] for name, own in times.items()],
    )
    if not args.sizes_only:
        with TemporaryDirectory() as folder:
            lines = [[name, figure(seconds)] for name, seconds in any_size.timings(Path(folder))]
        show(["Median of five", "Seconds"], lines)


if __name__ == "__main__":
    main()
