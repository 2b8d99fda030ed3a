"""Problems in other systems' formats."""
