import csv

from money import dollars

with open("data/prices.csv") as file:
    prices = {name: int(cents) for name, cents in csv.reader(file)}
print(dollars(sum(prices[name] for name in set(input().split()))))
