"""Back ends, the driver that calls them, and results."""
