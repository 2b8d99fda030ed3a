def percent(part, whole):
    if whole == 0:
        raise ZeroDivisionError("there is no whole")
    if not 0 <= part <= whole:
        raise ValueError("that is no part of it")
    return 100 * part // whole
