#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
    if (argc != 2 || strspn(argv[1], "0123456789") != strlen(argv[1])) {
        printf("Usage: %s key\n", argv[0]);
        return 1;
    }
    char line[200];
    printf("plaintext: ");
    fgets(line, sizeof line, stdin);
    for (char *at = line; *at; at++) {
        char first = isupper(*at) ? 'A' : 'a';
        if (isalpha(*at)) *at = first + (*at - first + atoi(argv[1])) % 26;
    }
    printf("ciphertext: %s", line);
}
