"""The parts of Windows that OpenCV and onnxruntime need, and that not every Windows has."""

_CURE = """Windows lacks a part that tableref needs ({error}).
Install Microsoft's Visual C++ runtime from https://aka.ms/vs/17/release/vc_redist.x64.exe, and start tableref again.
An N edition of Windows also needs the Media Feature Pack, from Settings, System, Optional features."""


def missing_runtime(error: Exception) -> str | None:
    """Return what to install, if `error` is Windows' failure to load a compiled module."""
    is_load_failure = isinstance(error, ImportError) and "DLL load failed" in str(error)
    return _CURE.format(error=error) if is_load_failure else None
