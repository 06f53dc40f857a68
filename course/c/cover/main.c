// ./sudoku FILE prints every solution of the grid in FILE.
// A grid is 9 lines of 9 digits, with 0 for an empty cell. One empty line separates two solutions.
// Marking builds this folder with: gcc -Wall -Wextra -o sudoku *.c

#include <stdio.h>

int main(int argc, char** argv) {
    if (argc != 2) {
        fprintf(stderr, "%s FILE\n", argv[0]);
        return 2;
    }
    return 0;
}
