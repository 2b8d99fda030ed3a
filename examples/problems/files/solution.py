import sys
from collections import Counter
from pathlib import Path

sales, report = map(Path, sys.argv[1:])
if not sales.exists():
    sys.exit(2)
totals = Counter()
for line in sales.read_text().splitlines():
    product, amount = line.split(",")
    totals[product] += int(amount)
report.write_text("".join(f"{product},{totals[product]}\n" for product in sorted(totals)))
print(len(totals), "products")
