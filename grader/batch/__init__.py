"""Grades a whole class: from the download of an LMS to its gradebook."""
