"""Finds a user's own module that has the name of one of our packages, and so hides it."""

from importlib.util import find_spec
from pathlib import Path

_HOME = Path(__file__).resolve().parents[1]


def refuse_clashes(*packages: str) -> None:
    """Raise an `ImportError` that names the file, if Python would take another for one of these. Nothing is run."""
    for name in packages:
        spec = find_spec(name)
        if spec and spec.origin and Path(spec.origin).resolve() != (_HOME / name / "__init__.py").resolve():
            theirs = Path(spec.origin).parent if spec.submodule_search_locations else spec.origin
            raise ImportError(
                f'{theirs} clashes with the package "{name}" that tableref installs and needs. Give it another name.',
                name=name,
                path=spec.origin,
            )
