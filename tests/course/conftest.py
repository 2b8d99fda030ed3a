from browser import browser, page  # noqa: F401
from contests import held, pool  # noqa: F401
from courses import teach  # noqa: F401
