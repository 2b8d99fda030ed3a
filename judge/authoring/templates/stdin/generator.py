"""Each function returns one input, or yields several. Draw only from `rng`."""

MOST_DAYS = 10_000
HIGHEST = 1_000_000


def as_input(prices):
    return f"{len(prices)}\n{' '.join(map(str, prices))}\n"


def random_prices(rng, most_days=MOST_DAYS, highest=HIGHEST):
    return as_input(rng.ints(rng.int(1, most_days), 0, highest))


def steady_prices(rng):
    rising = sorted(rng.ints(MOST_DAYS, 0, HIGHEST))
    yield as_input(rising)
    yield as_input(rising[::-1])
