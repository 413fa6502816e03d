"""Notes and progress on standard error. Any layer may write them."""
