print(f"{math.hypot(*map(int, input().split())):.2f}")
