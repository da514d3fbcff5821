"""What the compiler and the loader of a kernel must agree on."""

ENTRY = "fcsolve_entry"


def host_cpu() -> tuple[str, str]:
    """The processor's name and features, in LLVM's words."""
    import llvmlite.binding as llvm

    try:
        return llvm.get_host_cpu_name(), llvm.get_host_cpu_features().flatten()
    except RuntimeError:
        return llvm.get_host_cpu_name(), ""
