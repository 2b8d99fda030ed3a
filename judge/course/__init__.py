"""A course: what assignments, hand-ins and marking add to a service."""
