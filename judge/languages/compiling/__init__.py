"""Finding and running a compiler, and reading its complaints."""
