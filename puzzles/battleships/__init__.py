"""Solitaire Battleships: a fleet of straight ships that never touch."""
