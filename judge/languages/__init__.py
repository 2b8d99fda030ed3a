"""Turns a source into a program that can be run on one input after another."""
