int digit_sum(int n) { return n ? n % 10 + digit_sum(n / 10) : 0; }
