// Exercise 1 of the TP. In a grid g[i][j], i is the row and j the column, and 0 is an empty cell.

#include <assert.h>
#include <stdbool.h>
#include <stdio.h>

// Sets (*x, *y) to the first empty cell strictly after (i, j), in reading order; or to (-1, -1).
void suivant(int grille[9][9], int i, int j, int* x, int* y) {
    // Exercise: find the next empty cell
    *x = *y = -1;
    for (int k = 80; k > 9 * i + j; k--) {
        if (grille[k / 9][k % 9] == 0) {
            *x = k / 9;
            *y = k % 9;
        }
    }
}

// Whether no cell is empty. The grid need not be correct.
bool estRemplie(int grille[9][9]) {
    // Exercise: say whether no cell is empty
    int x, y;
    suivant(grille, 0, 0, &x, &y);
    return grille[0][0] != 0 && x == -1;
}

// Whether no other cell of its row, its column or its box has the digit of (i, j).
bool valide(int grille[9][9], int i, int j) {
    // Exercise: look along the row, down the column and in the box
    int count = 0;
    for (int k = 0; k < 9; k++) {
        count += grille[i][k] == grille[i][j];
        count += grille[k][j] == grille[i][j];
        count += grille[i / 3 * 3 + k / 3][j / 3 * 3 + k % 3] == grille[i][j];
    }
    return count == 3;
}

// Fills a grid that has one solution. Write your recursive function aux above this one.
void resout(int g[9][9]) {
    // Exercise: try each digit in an empty cell, recurse, and undo
    int x, y;
    suivant(g, 0, -1, &x, &y);
    for (int digit = 1; x != -1 && digit <= 9; digit++) {
        g[x][y] = digit;
        if (valide(g, x, y)) {
            resout(g);
            if (estRemplie(g)) return;
        }
        g[x][y] = 0;
    }
}

// Prints a row a line, with a space for an empty cell. Borders are as you like.
void afficheGrille(int g[9][9]) {
    // Exercise: print the grid
    for (int k = 0; k < 81; k++) {
        printf("%c%c", " 123456789"[g[k / 9][k % 9]], k % 9 == 8 ? '\n' : ' ');
    }
}

// Your own tests go here. Marking does not run them.
int main(void) {
    return 0;
}
