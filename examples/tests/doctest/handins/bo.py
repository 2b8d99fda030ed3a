def digit_sum(n):
    total = 0
    while n > 10:
        total += n % 10
        n //= 10
    return total + n


def is_palindrome(n):
    digits = str(n).strip("0")
    return digits == digits[::-1]
