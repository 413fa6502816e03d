"""Grades the files of a class, on this machine or on a cluster, and keeps the results."""
