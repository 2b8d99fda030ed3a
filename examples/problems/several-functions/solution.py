def digit_sum(n):
    return sum(map(int, str(n)))


def divisors(n):
    return [d for d in range(1, n + 1) if n % d == 0]


def initials(name):
    return "".join(word[0] for word in name.split()).upper()
