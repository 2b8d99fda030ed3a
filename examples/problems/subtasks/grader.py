from divisors import divisors

print(divisors(int(input())))
