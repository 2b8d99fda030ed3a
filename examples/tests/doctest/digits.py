def digit_sum(n):
    """
    >>> digit_sum(2026)
    10
    >>> digit_sum(0)
    0
    """
    return sum(map(int, str(n)))


def is_palindrome(n):
    """
    >>> is_palindrome(1221)
    True
    >>> is_palindrome(10)
    False
    """
    return str(n) == str(n)[::-1]
