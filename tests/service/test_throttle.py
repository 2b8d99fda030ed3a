"""So many a minute."""

import pytest

from judge.model.errors import InputError
from judge.service.throttle import Throttle


def test_a_throttle_opens_again_a_minute_after_the_oldest_use():
    now = [0]
    throttle = Throttle("knocks", 2, lambda: now[0])
    for now[0] in (0, 45):
        throttle.take("door")
    with pytest.raises(InputError, match="too many knocks; try again in 15 s"):
        throttle.take("door")
    now[0] = 60
    throttle.take("door")
