def digit_sum(n):
    return n and n % 10 + digit_sum(n // 10)


def is_palindrome(n):
    return list(str(n)) == list(reversed(str(n)))
