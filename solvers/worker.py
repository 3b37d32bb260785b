"""Release 0.1.0 starts its children by this name, also where it runs beside a later one."""

from ..core.process.worker import serve

__all__ = ["serve"]
