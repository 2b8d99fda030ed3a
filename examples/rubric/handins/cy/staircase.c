#include <stdio.h>

int main(void) {
    int height;
    do {
        printf("How many steps? ");
        scanf("%d", &height);
    } while (height < 1 || height > 8);
    for (int row = 1; row <= height; row++) {
        for (int column = height; column > 0; column--) putchar(column <= row ? '#' : ' ');
        putchar('\n');
    }
}
