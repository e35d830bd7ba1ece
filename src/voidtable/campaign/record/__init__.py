"""What is read out of the journal: evenings, recaps, searches and the ledger as a file."""
