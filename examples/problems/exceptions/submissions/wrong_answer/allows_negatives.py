def percent(part, whole):
    share = 100 * part // whole
    if part > whole:
        raise ValueError
    return share
