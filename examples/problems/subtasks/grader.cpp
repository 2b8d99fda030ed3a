#include <iostream>

int divisors(int n);

int main() {
    int n;
    std::cin >> n;
    std::cout << divisors(n) << "\n";
}
