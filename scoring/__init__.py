"""Scores thence on labelled data, through its JSON alone. docs/measuring.md is the manual."""
