"""Making a problem's cases: listed, generated, or drawn from its constraints."""
