"""Java. The `.py` files run in the judge; `inside/` runs in the sandbox."""
