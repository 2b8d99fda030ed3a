def validate(input):
    lines = input.splitlines()
    assert len(lines) == 2, "the input has two lines"
    days, prices = int(lines[0]), [int(word) for word in lines[1].split()]
    assert 1 <= days <= 10_000, "there are 1 to 10,000 days"
    assert len(prices) == days, "there is one price a day"
    assert all(0 <= price <= 1_000_000 for price in prices), "a price is from 0 to 1,000,000"
