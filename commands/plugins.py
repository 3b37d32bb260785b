"""`--plugin FILE.py`."""

import os
import sys

from ..core.registry import PLUGIN_FILES
from ..errors import InputError


def run_plugin(path: str) -> None:
    """Run a user's file. It is no module that can be imported, so its parts travel as code."""
    if os.path.abspath(path) in PLUGIN_FILES:
        return
    import traceback
    from importlib.machinery import ModuleSpec, SourceFileLoader
    from importlib.util import module_from_spec

    if not os.path.isfile(path):
        raise InputError("there is no such plug-in file", source=path)
    sys.path.append(os.path.dirname(os.path.abspath(path)))
    PLUGIN_FILES.append(os.path.abspath(path))
    loader = SourceFileLoader("pencilsat_plugin", path)
    module = sys.modules[loader.name] = module_from_spec(ModuleSpec(loader.name, loader))
    module.__file__ = path
    try:
        exec(loader.source_to_code(loader.get_data(path), path), vars(module))  # caches nothing
    except (Exception, SystemExit) as error:
        lines = [x.lineno for x in traceback.extract_tb(error.__traceback__) if x.filename == path]
        line = lines[-1] if lines else getattr(error, "lineno", None)
        raise InputError(
            f"the plug-in failed: {type(error).__name__}: {error}", line, path
        ) from None
    finally:
        del sys.modules[loader.name]
