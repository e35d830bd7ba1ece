"""Evenings, recaps, searches, the ledger as a file, and the roll of the dead."""
