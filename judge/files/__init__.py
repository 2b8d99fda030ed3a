"""Reading what users save, and writing so that nothing is left half done."""
