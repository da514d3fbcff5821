"""Compiles a kernel with Numba. Run as a program, it writes stand-alone object code to standard output."""

import gc
import sys
from importlib import import_module
from typing import Any

import llvmlite.binding as llvm
import numba

from fcsolve.engine.runtime.references import Reference
from fcsolve.engine.runtime.target import ENTRY, host_cpu

_NUMBA_RUNTIME = ("numba_", "NRT_", "Py", "_Py")


def python_function(kernel: str) -> Any:
    return import_module(f"fcsolve.engine.{kernel}.kernel.entry").run


def c_function(kernel: str, variant: tuple[int, ...]) -> Any:
    """The kernel as an ordinary Numba callback, which takes the address of its record."""
    layout = import_module(f"fcsolve.engine.{kernel}.kernel.layout").layout(*variant)
    compile_for_c = numba.cfunc(numba.int64(Reference(layout)), error_model="numpy", _nrt=False)
    return compile_for_c(python_function(kernel).py_func)


def stand_alone(function: Any) -> tuple[Any, Any]:
    """An optimised LLVM module that exports only the entry, and the machine that it is meant for."""
    module = llvm.parse_assembly(function.inspect_llvm())
    module.get_function(function.native_name).name = ENTRY
    for value in (*module.functions, *module.global_variables):
        if not value.is_declaration and value.name != ENTRY:
            value.linkage = "internal"
    cpu, features = host_cpu()
    target = llvm.Target.from_default_triple()
    machine = target.create_target_machine(cpu, features, opt=3, reloc="pic", codemodel="small", jit=True)
    tuning = llvm.create_pipeline_tuning_options(speed_level=2)
    passes = llvm.create_pass_builder(machine, tuning)
    passes.getModulePassManager().run(module, passes)
    # With nothing left to raise, the error path that calls into Numba's runtime has been optimised away.
    if needed := [f.name for f in module.functions if f.is_declaration and f.name.startswith(_NUMBA_RUNTIME)]:
        raise RuntimeError(f"the kernel allocates or raises: it needs {', '.join(needed)}")
    return module, machine


def main(kernel: str, *variant: str) -> None:
    gc.disable()  # Numba makes millions of objects, and this process is about to end
    module, machine = stand_alone(c_function(kernel, tuple(map(int, variant))))
    sys.stdout.buffer.write(machine.emit_object(module))
    gc.freeze()


if __name__ == "__main__":
    main(*sys.argv[1:])
