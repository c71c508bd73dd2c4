"""Scores vmrp beside its peers: digits gained within a budget of evaluations."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import ablation
import plot
import report
from comparison import compare
from library import ROOT, Build
from product import Product
from suite import AnySuite
from suites import SUITES, CostSuite
from tables import table

ABLATED = ("jobs", "bbob5", "bbob10", "noisy5")
HEADLINE = (*ABLATED, "noisy10")


def score_command(arguments: Sequence[str]) -> int:
    parser = _parser("run", __doc__, HEADLINE, seeds=1)
    parser.epilog = "Exits 1 if a peer is ahead. See also: run ablate, run plot."
    parser.add_argument("--detail", action="store_true", help="a row for each problem")
    parser.add_argument("--losses", action="store_true", help="where a peer leads by half a digit")
    parser.add_argument("--markdown", action="store_true", help="print Markdown tables")
    parser.add_argument("--micromath", action="store_true", help="build vmrp with that feature")
    parser.add_argument("--one-number", action="store_true", help="sum the readings into a cost")
    parser.add_argument("--library", type=_checkout, default=ROOT, help="another checkout to score")
    args = parser.parse_intermixed_args(arguments)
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


def ablate_command(arguments: Sequence[str]) -> int:
    parser = _parser("run ablate", ablation.__doc__, ABLATED, seeds=4)
    parser.add_argument("--detail", action="store_true", help="a column for each budget too")
    names = ablation.mechanisms()
    parser.add_argument("--only", action="append", choices=names, help="repeat for several")
    parser.add_argument("--workers", type=_count, default=1, help="processes (default: 1)")
    args = parser.parse_intermixed_args(arguments)
    if args.seeds < 2:
        parser.error("a standard error needs at least 2 seeds")
    suites = _suites(args)
    variants = ablation.ablate(args.only or names, suites, args.method, args.seeds, args.workers)
    _show(ablation.summary(variants, suites), markdown=True)
    if args.detail:
        for rows in ablation.detail(variants, suites):
            _show(rows, markdown=True)
    return 0


def plot_command(arguments: Sequence[str]) -> int:
    parser = _parser("run plot", plot.__doc__, HEADLINE, seeds=1)
    parser.add_argument("--output", type=Path, default=ROOT / "docs/images/digits.png")
    args = parser.parse_intermixed_args(arguments)
    suites = _suites(args)
    product = Product(method=args.method)
    plot.draw([compare(suite, product, args.seeds) for suite in suites], args.output)
    print(f"wrote {args.output}")
    return 0


def _parser(name: str, about: str | None, suites: Sequence[str], seeds: int) -> ArgumentParser:
    parser = ArgumentParser(prog=name, description=about)
    listing = f"all, or some of {', '.join(SUITES)} (default: {' '.join(suites)})"
    parser.add_argument("suite", nargs="*", type=_suite_name, default=suites, help=listing)
    averaged = f"average vmrp over K seed sets (default: {seeds})"
    parser.add_argument("--seeds", type=_count, default=seeds, metavar="K", help=averaged)
    parser.add_argument("--no-restart", action="store_true", help="never select Stall::Restart")
    lean = "lean is told one number, as with --one-number (default: adaptive)"
    parser.add_argument("--method", choices=("adaptive", "lean"), default="adaptive", help=lean)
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


COMMANDS: dict[str, Callable[[Sequence[str]], int]] = {
    "ablate": ablate_command,
    "plot": plot_command,
}

if __name__ == "__main__":
    given = sys.argv[1:]
    if given and given[0] in COMMANDS:
        sys.exit(COMMANDS[given[0]](given[1:]))
    sys.exit(score_command(given))
