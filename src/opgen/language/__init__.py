"""The formula language: its parser, its terms, their types and its functions."""
