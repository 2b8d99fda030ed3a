#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int count, number;
    scanf("%d", &count);
    int *numbers = malloc(count * sizeof *numbers);
    for (int i = 1; i <= count; i++) {
        scanf("%d", &number);
        numbers[i] = number;
    }
    for (int i = count; i >= 1; i--) printf("%d ", numbers[i]);
    free(numbers);
}
