"""Works out from the ledger who is in the class, and which file counts for each exercise."""
