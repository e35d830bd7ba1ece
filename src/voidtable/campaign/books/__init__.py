"""The clock and the ledger."""
