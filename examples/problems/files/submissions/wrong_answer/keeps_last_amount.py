import os
import sys

if not os.path.exists(sys.argv[1]):
    sys.exit(2)
totals = dict(line.strip().split(",") for line in open(sys.argv[1]))
with open(sys.argv[2], "w") as report:
    for product in sorted(totals):
        print(product, totals[product], sep=",", file=report)
print(len(totals), "products")
