"""Scores vmrp beside its peers: digits gained within a budget of evaluations."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import report
from comparison import compare
from library import ROOT, Build
from product import Product
from suite import AnySuite
from suites import SUITES, CostSuite
from tables import table

HEADLINE = ("jobs", "fresh5", "noisy5")


def score_command(arguments: Sequence[str]) -> int:
    args = _parser().parse_intermixed_args(arguments)
    suites = _suites(args)
    build = Build(checkout=args.library, micromath=args.micromath)
    product = Product(build, args.method, args.one_number)
    behind = False
    for suite in suites:
        result = compare(suite, product, args.seeds)
        _show(report.summary(result), args.markdown)
        if args.detail:
            _show(report.detail(result), args.markdown)
        if args.losses:
            _show(report.losses(result), args.markdown)
        if (args.detail or args.losses) and (note := report.omissions(result)):
            print(note, end="\n\n")
        behind |= bool((result.lead() < -suite.tie).any())
    return int(behind)


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="run", description=__doc__, epilog="Exits 1 if a peer is ahead.")
    listing = f"all, or some of {', '.join(SUITES)} (default: {' '.join(HEADLINE)})"
    parser.add_argument("suite", nargs="*", type=_suite_name, default=HEADLINE, help=listing)
    averaged = "average vmrp over K seed sets (default: 1)"
    parser.add_argument("--seeds", type=_count, default=1, metavar="K", help=averaged)
    parser.add_argument("--no-restart", action="store_true", help="never select Stall::Restart")
    lean = "lean is told one number, as with --one-number (default: adaptive)"
    parser.add_argument("--method", choices=("adaptive", "lean"), default="adaptive", help=lean)
    parser.add_argument("--detail", action="store_true", help="a row for each problem")
    parser.add_argument("--losses", action="store_true", help="where a peer leads by half a digit")
    parser.add_argument("--markdown", action="store_true", help="print Markdown tables")
    parser.add_argument("--micromath", action="store_true", help="build vmrp with that feature")
    parser.add_argument("--one-number", action="store_true", help="sum the readings into a cost")
    parser.add_argument("--library", type=_checkout, default=ROOT, help="another checkout to score")
    return parser


def _suite_name(text: str) -> str:
    if text != "all" and text not in SUITES:
        raise ArgumentTypeError(f"no suite {text!r}; choose from all, {', '.join(SUITES)}")
    return text


def _checkout(text: str) -> Path:
    manifest = Path(text, "pyproject.toml")
    if not manifest.is_file() or 'name = "vmrp"' not in manifest.read_text().splitlines():
        raise ArgumentTypeError(f"{text!r} is not a checkout of vmrp with its Python package")
    return manifest.resolve().parent


def _count(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)


def _suites(args: Namespace) -> list[AnySuite]:
    suites = [SUITES[name] for name in (SUITES if "all" in args.suite else args.suite)]
    if args.no_restart:
        return [replace(s, restart=False) if isinstance(s, CostSuite) else s for s in suites]
    return suites


def _show(rows: report.Rows, markdown: bool) -> None:
    print(table(rows, markdown), end="\n\n", flush=True)


if __name__ == "__main__":
    sys.exit(score_command(sys.argv[1:]))
