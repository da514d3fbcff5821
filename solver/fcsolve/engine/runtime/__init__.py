"""The code that Numba compiles. Each subpackage is one kernel, made of at least two modules.

`layout.py` defines `layout(*variant)`, which returns the record class that holds the kernel's whole
state (see `engine.records`). It must not import Numba or NumPy, since the caller builds the record.

`entry.py` defines `run(state) -> int`. It and its helpers are marked `@inline` or `@outline` (see `jit`).
They allocate nothing, raise nothing, and return after a slice of work, so that Ctrl-C is heard.

The caller gets the compiled `run` from `engine.loader.load(name, *variant)`, and big buffers from
`engine.memory`. With NUMBA_DISABLE_JIT=1 the same code runs as plain Python; with NUMBA_BOUNDSCHECK=1
an index outside a fixed array stops the process.

A kernel that does allocate or raise still runs, but through ordinary Numba and compiled on every start.
`python -m fcsolve.engine.runtime.compiler NAME VARIANT... > kernel.o` says why, or gives code to disassemble.
"""
