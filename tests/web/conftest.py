from browser import browser, page  # noqa: F401
from contests import cup, hold, pool  # noqa: F401
