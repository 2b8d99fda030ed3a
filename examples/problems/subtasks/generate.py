import random
import sys

most, seed = map(int, sys.argv[1:])
print(random.Random(seed).randint(1, most))
