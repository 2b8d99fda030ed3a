"""What C needs beyond its entry in languages.yaml. C++ shares the finding of its files."""
