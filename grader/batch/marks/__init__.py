"""Adds results, penalties and decisions up to marks, and says why a mark has changed."""
