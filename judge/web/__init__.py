"""Serving over HTTP. The modules here serve any service; each folder is built on them."""
