"""A teacher's test files, whatever their framework: what they hold, and how they are run."""
