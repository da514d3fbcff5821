"""Counts the machine instructions of `queue_leaps`, the heart of the deciding search, for each instruction set.

It needs none of the processors. It fails if Arm's count is over its limit.
"""

import re
import sys

import click

from benchmarks.measuring import Child
from benchmarks.tables import publish, table, write_option
from benchmarks.throughput import AVX2_ALONE

ARM = "NEON, as an Apple M1"
MOST_FOR_ARM = 2100
_X86 = {"FCSOLVE_TRIPLE": "x86_64-unknown-linux-gnu"}
PROCESSORS = {
    "AVX-512, as a Zen 4": _X86 | {"NUMBA_CPU_NAME": "znver4", "NUMBA_CPU_FEATURES": "+avx512bw"},
    "AVX2, as a Zen 3": _X86 | AVX2_ALONE,
    ARM: {"FCSOLVE_TRIPLE": "arm64-apple-macosx", "NUMBA_CPU_NAME": "apple-m1", "NUMBA_CPU_FEATURES": ""},
}

_PRINT_ASSEMBLY = """
from fcsolve.engine.tuned.kernel.layout import layout
from fcsolve.engine.tuned.kernel.lazy import queue_leaps
from fcsolve.engine.tuned.kernel.position import position_of
from fcsolve.engine.runtime import compiler

def run(search):
    queue_leaps(search, search.passes[search.stage], position_of(search.deal.start), search.stored, search.furthest)
    return 0

module, entry = compiler.llvm_module(run, layout(False))
print(compiler.optimised(module, entry).emit_assembly(module))
"""


@click.command(help=__doc__)
@write_option
def main() -> None:
    counts = {}
    for name, settings in PROCESSORS.items():
        assembly = Child([sys.executable, "-c", _PRINT_ASSEMBLY], settings).finish().output
        counts[name] = len(re.findall(r"(?m)^\t[a-z]", assembly))
    rows = [[name, f"{count:,}"] for name, count in counts.items()]
    method = "The machine instructions of `queue_leaps`, which lists and scores a position's leaps, compiled by itself."
    publish("docs/performance.md", "instructions", table(["instruction set", "instructions"], rows), method)
    if counts[ARM] > MOST_FOR_ARM:
        sys.exit(f"Arm takes more than {MOST_FOR_ARM:,} instructions")


if __name__ == "__main__":
    main()
