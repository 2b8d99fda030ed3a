"""HTML that needs no network: the shared style, drawn cases, highlighted source, and pages."""
