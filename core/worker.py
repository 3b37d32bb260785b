"""An earlier release starts its children by this name, also where it runs beside this one."""

from .process.worker import serve

__all__ = ["serve"]
