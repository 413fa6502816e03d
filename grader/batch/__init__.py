"""Grades a whole class, and keeps its record through a term.

downloads, gradebooks   read what an LMS exports
ledger                  keeps every upload, class list and decision
students                works out from the ledger who is who, and whose file counts
running                 grades those files, here or on a cluster
marks                   adds up each student's mark, and says what changed
outputs                 writes the gradebook, the tables and the records; the pages are in pages/
"""
