from browser import browser, page  # noqa: F401
from web.tabs import firefox, tab  # noqa: F401
