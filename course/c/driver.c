// The driver: it is linked with a student's files, and calls their functions for the steps.
//
// A request is a function's name, then numbers: a grid is 81 of them, a list its length and then
// its elements. Each line of the answer starts with RECORD, so that all else is what the student
// printed. `theirs_NAME` calls the student's NAME, and `ours_NAME` is the worked solution.

#define _GNU_SOURCE
#include <pthread.h>
#include <sanitizer/asan_interface.h>
#include <signal.h>
#include <string.h>
#include <sys/time.h>
#include <unistd.h>

// The worked solutions, renamed, and the declarations of `theirs_NAME`. `workbook` writes it.
#include "solutions.h"

#define RECORD "\1"
enum { SECONDS = 2, STACK = 64 << 20, LONGEST_LIST = 100000 };

static FILE* requests;
// The links that were made for this request.
static void* made[LONGEST_LIST];
static int links_made;

static int number(void) {
    int n = 0;
    if (fscanf(requests, "%d", &n) != 1) _exit(0);
    return n;
}

static void* new_link(size_t size) {
    return made[links_made++] = malloc(size);
}

static liste_intint* read_list(void) {
    liste_intint *first = NULL, **end = &first;
    for (int left = number(); left > 0; left--, end = &(*end)->queue) {
        int i = number(), j = number();
        *end = new_link(sizeof **end);
        **end = (liste_intint){{i, j}, NULL};
    }
    return first;
}

static liste_listes_intint* read_lists(void) {
    liste_listes_intint *first = NULL, **end = &first;
    for (int left = number(); left > 0; left--, end = &(*end)->queue) {
        *end = new_link(sizeof **end);
        **end = (liste_listes_intint){read_list(), NULL};
    }
    return first;
}

// Ends the program, for a `reason` that the steps know.
void workbook_stop(const char* reason, const char* detail) {
    printf(RECORD "%s %s\n", reason, detail);
    fflush(stdout);
    _exit(1);
}

static void write_number(int n) {
    printf(RECORD "row %d\n", n);
}

static void write_list(liste_intint* list) {
    int length = 0;
    for (liste_intint* link = list; link; link = link->queue) {
        if (++length > LONGEST_LIST) workbook_stop("circle", "");
    }
    printf(RECORD "row");
    for (; list; list = list->queue) printf(" %d %d", list->tete.i, list->tete.j);
    printf("\n");
}

static void write_lists(liste_listes_intint* lists) {
    for (int length = 0; lists; lists = lists->queue) {
        if (++length > LONGEST_LIST) workbook_stop("circle", "");
        write_list(lists->tete);
    }
}

static void write_links_left(void) {
    int left = 0;
    for (int k = 0; k < links_made; k++) left += !__asan_address_is_poisoned(made[k]);
    write_number(left);
}

// Whether the worked solution is to stand in for this function.
int workbook_lends(const char* function) {
    static const char* lent;
    if (!lent) lent = getenv("WORKBOOK_STAND_INS");
    size_t length = strlen(function);
    for (const char* at = lent; (at = strstr(at, function)); at++) {
        if ((at == lent || at[-1] == ' ') && (at[length] == ' ' || !at[length])) return 1;
    }
    return 0;
}

// In place of the C library's own, which would abort.
void __assert_fail(const char* condition, const char* file, unsigned line, const char* function) {
    char detail[300];
    (void)function;
    snprintf(detail, sizeof detail, "%s:%u %s", file, line, condition);
    workbook_stop("assert", detail);
    _exit(1);
}

static void out_of_time(int signal) {
    static const char words[] = "\n" RECORD "slow\n";
    _exit(write(STDOUT_FILENO, words, sizeof words - 1) < 0 ? signal : 1);
}

#define IS(function) (strcmp(name, #function) == 0)

static void answer_on_a_grid(const char* name) {
    // Far from any cell, so that a result that is never set shows.
    int x = -99, y = -99, i = number(), j = number();
    int(*g)[9] = malloc(sizeof(int[9][9]));
    for (int k = 0; k < 81; k++) g[k / 9][k % 9] = number();
    if IS(suivant) theirs_suivant(g, i, j, &x, &y);
    if IS(estRemplie) x = theirs_estRemplie(g);
    if IS(valide) x = theirs_valide(g, i, j);
    if IS(resout) theirs_resout(g);
    if IS(afficheGrille) theirs_afficheGrille(g);
    printf(RECORD "row %d %d\n" RECORD "row", x, y);
    for (int k = 0; k < 81; k++) printf(" %d", g[k / 9][k % 9]);
    printf("\n");
    free(g);
}

static void answer_on_a_list(const char* name) {
    int x = number(), y = number();
    liste_intint* list = read_list();
    if IS(liste_intint_vide) write_list(theirs_liste_intint_vide());
    if IS(longueur_liste_intint) write_number(theirs_longueur_liste_intint(list));
    if IS(empiler_intint) write_list(theirs_empiler_intint(list, x, y));
    if IS(free_liste_intint) theirs_free_liste_intint(list), write_links_left();
    if IS(liste_listes_intint_singleton) write_lists(theirs_liste_listes_intint_singleton(list));
    if IS(valide_tour) write_number(theirs_valide_tour(x, y, list));
    if IS(valide_reine) write_number(theirs_valide_reine(x, y, list));
    if IS(resout_tours) write_lists(theirs_resout_tours(list));
    if IS(resout_reines) write_lists(theirs_resout_reines(list));
    if IS(print_liste_intint) theirs_print_liste_intint(list);
}

static void answer_on_lists(const char* name) {
    liste_listes_intint* lists = read_lists();
    if IS(liste_listes_intint_vide) write_lists(theirs_liste_listes_intint_vide());
    if IS(longueur_liste_listes_intint) write_number(theirs_longueur_liste_listes_intint(lists));
    if IS(free_liste_listes_intint) theirs_free_liste_listes_intint(lists), write_links_left();
    if IS(concatener_liste_intint) write_lists(theirs_concatener_liste_intint(lists, read_lists()));
    if IS(max_longueur_liste_intint) write_number(theirs_max_longueur_liste_intint(lists));
}

static void* serve(void* unused) {
    char kind[10], name[50];
    while (fscanf(requests, "%9s %49s", kind, name) == 2) {
        setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = SECONDS}, NULL);
        links_made = 0;
        if (strcmp(kind, "grid") == 0) answer_on_a_grid(name);
        if (strcmp(kind, "list") == 0) answer_on_a_list(name);
        if (strcmp(kind, "lists") == 0) answer_on_lists(name);
        printf(RECORD "done\n");
        fflush(stdout);
    }
    return unused;
}

// The linker starts here, in place of the student's `main`.
int __wrap_main(void) {
    // A `scanf` of the student's must not eat a request.
    requests = fdopen(dup(STDIN_FILENO), "r");
    if (!freopen("/dev/null", "r", stdin)) return 2;
    signal(SIGPROF, out_of_time);
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK);
    return pthread_create(&thread, &attributes, serve, NULL) || pthread_join(thread, NULL);
}
