from math import isqrt


def divisors(n):
    return sum(1 if d * d == n else 2 for d in range(1, isqrt(n) + 1) if n % d == 0)
