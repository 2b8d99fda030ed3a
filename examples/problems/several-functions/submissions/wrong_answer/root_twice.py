def digit_sum(n):
    return n and n % 10 + digit_sum(n // 10)


def divisors(n):
    small = [d for d in range(1, int(n**0.5) + 1) if n % d == 0]
    return small + [n // d for d in small]


def initials(name):
    return "".join(word[0].upper() for word in name.split())
