class NoPart(ValueError):
    pass


def percent(part, whole):
    share = 100 * part // whole
    if part < 0 or part > whole:
        raise NoPart
    return share
