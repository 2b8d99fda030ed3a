#include <stdio.h>

int main(void) {
    int count, number;
    unsigned total = 0;
    scanf("%d", &count);
    while (count-- && scanf("%d", &number) == 1) printf("%d\n", (int)(total += number));
}
