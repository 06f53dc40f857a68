// Exercise 2 of the TP. The empty list is NULL. In a couple (i, j), i is the column and j the row.

#include <assert.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct intint {
    int i;
    int j;
} intint;

typedef struct liste_intint {
    intint tete;
    struct liste_intint* queue;
} liste_intint;

typedef struct liste_listes_intint {
    liste_intint* tete;
    struct liste_listes_intint* queue;
} liste_listes_intint;

intint couple(int i, int j) {
    return (intint){i, j};
}

liste_intint* liste_intint_vide(void) {
    // Exercise: return the empty list
    return NULL;
}

int longueur_liste_intint(liste_intint* liste) {
    // Exercise: count the links of the list
    return liste ? 1 + longueur_liste_intint(liste->queue) : 0;
}

// One new link, from malloc, with (i, j) as its head and liste as its tail.
liste_intint* empiler_intint(liste_intint* liste, int i, int j) {
    // Exercise: put (i, j) in front of the list
    liste_intint* link = malloc(sizeof *link);
    *link = (liste_intint){{i, j}, liste};
    return link;
}

void free_liste_intint(liste_intint* liste) {
    // Exercise: free every link
    if (liste) free_liste_intint(liste->queue);
    free(liste);
}

liste_listes_intint* liste_listes_intint_vide(void) {
    // Exercise: return the empty list
    return NULL;
}

liste_listes_intint* liste_listes_intint_singleton(liste_intint* liste) {
    // Exercise: return the list that holds just this list
    liste_listes_intint* link = malloc(sizeof *link);
    *link = (liste_listes_intint){liste, NULL};
    return link;
}

int longueur_liste_listes_intint(liste_listes_intint* listelistes) {
    // Exercise: count the lists
    return listelistes ? 1 + longueur_liste_listes_intint(listelistes->queue) : 0;
}

// It is checked on lists that share no link. Solutions that share their tails cannot be freed so.
void free_liste_listes_intint(liste_listes_intint* listelistes) {
    // Exercise: free every list, and every link
    if (!listelistes) return;
    free_liste_listes_intint(listelistes->queue);
    free_liste_intint(listelistes->tete);
    free(listelistes);
}

// The lists of lls1, then those of lls2. The result may share their links, or copy them.
liste_listes_intint* concatener_liste_intint(liste_listes_intint* lls1, liste_listes_intint* lls2) {
    // Exercise: join the two lists
    if (!lls1) return lls2;
    liste_listes_intint* link = liste_listes_intint_singleton(lls1->tete);
    link->queue = concatener_liste_intint(lls1->queue, lls2);
    return link;
}

bool valide_tour(int x, int y, liste_intint* sol_partielle) {
    // Exercise: say whether no rook of the list attacks (x, y)
    if (!sol_partielle) return true;
    intint piece = sol_partielle->tete;
    return piece.i != x && piece.j != y && valide_tour(x, y, sol_partielle->queue);
}

bool valide_reine(int x, int y, liste_intint* sol_partielle) {
    // Exercise: say whether no queen of the list attacks (x, y)
    if (!sol_partielle) return true;
    int dx = abs(sol_partielle->tete.i - x), dy = abs(sol_partielle->tete.j - y);
    return dx != 0 && dy != 0 && dx != dy && valide_reine(x, y, sol_partielle->queue);
}

// Each placement of 8 rooks that extends part, which has one on each of the first rows.
// The dead ends may be in the result too. Its lists may share their tails, or be copies.
liste_listes_intint* resout_tours(liste_intint* part) {
    // Exercise: try each square of the next row, recurse, and gather the results
    int k = longueur_liste_intint(part);
    liste_listes_intint* found = NULL;
    for (int x = 0; x < 8; x++) {
        if (!valide_tour(x, k, part)) continue;
        found = concatener_liste_intint(resout_tours(empiler_intint(part, x, k)), found);
    }
    return found ? found : liste_listes_intint_singleton(part);
}

// The same for queens.
liste_listes_intint* resout_reines(liste_intint* part) {
    // Exercise: try each square of the next row, recurse, and gather the results
    int k = longueur_liste_intint(part);
    liste_listes_intint* found = NULL;
    for (int x = 0; x < 8; x++) {
        if (!valide_reine(x, k, part)) continue;
        found = concatener_liste_intint(resout_reines(empiler_intint(part, x, k)), found);
    }
    return found ? found : liste_listes_intint_singleton(part);
}

// Prints i then j of each couple, in any layout.
void print_liste_intint(liste_intint* liste) {
    // Exercise: print the list
    for (; liste; liste = liste->queue) printf("(%d, %d) ", liste->tete.i, liste->tete.j);
    printf("\n");
}

int max_longueur_liste_intint(liste_listes_intint* liste_listes) {
    // Exercise: return the length of the longest list
    if (!liste_listes) return 0;
    int first = longueur_liste_intint(liste_listes->tete);
    int rest = max_longueur_liste_intint(liste_listes->queue);
    return first > rest ? first : rest;
}

// Your own tests go here. Marking does not run them.
int main(void) {
    return 0;
}
