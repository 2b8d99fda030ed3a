def percent(part, whole):
    assert 0 <= part <= whole
    return 100 * part // whole
