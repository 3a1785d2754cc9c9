"""Prints the tables of docs/speed.md. Needs only the standard library, on Linux."""

import argparse
import re

from benchmarks.races import races
from benchmarks.scaling import SCALINGS
from benchmarks.timing import side_by_side


def _row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def _heading(*titles: str) -> None:
    print()
    _row(*titles)
    print("|---" * len(titles) + "|")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("only", nargs="?", default="", help="time only the rows that match this pattern")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()

    _heading("Work", "Seconds", "Peer", "Its seconds", "Ratio")
    for race in races():
        if re.search(options.only, f"{race.work} {race.peer}"):
            ours, theirs = (each.seconds for each in side_by_side([race.ours, race.theirs], options.runs))
            _row(race.work, f"{ours:.2f}", race.peer, f"{theirs:.2f}", f"{theirs / ours:.2f}×")

    _heading("Work", "N", "Seconds", "At 10 × N", "Growth", "Peak MB")
    for each in SCALINGS:
        if re.search(options.only, each.work):
            small, large = side_by_side([each.job(each.size), each.job(each.size * 10)], options.runs)
            seconds = f"{small.seconds:.2f}", f"{large.seconds:.2f}", f"{large.seconds / small.seconds:.1f}×"
            _row(each.work, f"{each.size:,}", *seconds, f"{large.megabytes:.0f}")


main()
