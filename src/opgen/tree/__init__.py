"""Puts rendered files on disk without losing anyone's edits. No other package writes into a project."""
