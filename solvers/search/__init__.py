"""The lazy loop, and what runs on it: lists, optima, trials and the diagram."""
