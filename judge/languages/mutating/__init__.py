"""Faults to plant in a source that tree-sitter parses, and one program that holds many."""
