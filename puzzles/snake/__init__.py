"""Snake: one path that never touches itself."""
