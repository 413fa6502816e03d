"""Runs and records a program of the user's own, which is no exercise."""
