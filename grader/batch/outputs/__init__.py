"""Writes what comes out of a batch. All of it can be made again from the ledger."""
