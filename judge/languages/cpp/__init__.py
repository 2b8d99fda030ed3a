"""C++. The `.py` files run in the judge; the rest is compiled with a submission."""
