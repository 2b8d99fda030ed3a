"""A solution that is called: a function, a method, or a class that takes a run of calls."""
