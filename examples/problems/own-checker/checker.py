def check(args, expected, got):
    assert set(got) <= {1, 3, 4}, "coins are worth 1, 3 and 4"
    assert sum(got) == args["amount"], f"these coins add up to {sum(got)}"
    if len(got) > len(expected):
        return 0.5, f"{len(got)} coins, where {len(expected)} are enough"
    return True
