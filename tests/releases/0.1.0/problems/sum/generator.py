def random_numbers(rng, length):
    numbers = rng.ints(rng.int(3, length), -99, 99)
    return {"numbers": numbers, "k": rng.int(1, len(numbers))}
