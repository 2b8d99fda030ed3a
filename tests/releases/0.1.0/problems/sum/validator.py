def validate(numbers, k):
    assert numbers[0] != 13, "the first number is never 13"
