//! Exercise 1: solving a Sudoku by backtracking.

use super::sonde;

/// Question 1. `g[i][j]` is the cell at row `i` and column `j`, both from 0.
/// It holds a digit from 1 to 9, or 0 if it is empty.
pub type Grille = [[u8; 9]; 9];

/// Question 2. The example grid.
pub const PROBLEME1: Grille = [
    [1, 0, 0, 0, 0, 0, 0, 0, 6],
    [0, 0, 6, 0, 2, 0, 7, 0, 0],
    [7, 8, 9, 4, 5, 0, 1, 0, 3],
    [0, 0, 0, 8, 0, 7, 0, 0, 4],
    [0, 0, 0, 0, 3, 0, 0, 0, 0],
    [0, 9, 0, 0, 0, 4, 2, 0, 1],
    [3, 1, 2, 9, 7, 0, 0, 4, 0],
    [0, 4, 0, 0, 1, 2, 0, 7, 8],
    [9, 0, 8, 0, 0, 0, 0, 0, 0],
];

/// Question 3. The first empty cell strictly after `(i, j)` in reading order, if there is one.
pub fn suivant(g: &Grille, i: usize, j: usize) -> Option<(usize, usize)> {
    // Exercise: return the first empty cell after (i, j), or None
    // In reading order, the cell (i, j) is number 9 * i + j.
    for k in 9 * i + j + 1..81 {
        if g[k / 9][k % 9] == 0 {
            return Some((k / 9, k % 9));
        }
    }
    None
}

/// Question 5. Whether no cell is empty. The digits may still break the rules.
pub fn estRemplie(g: &Grille) -> bool {
    // Exercise: say whether no cell is empty
    // `suivant` looks after (0, 0), never at it.
    g[0][0] != 0 && suivant(g, 0, 0).is_none()
}

/// Question 6. Whether the digit at `(i, j)` stands nowhere else in its row, column and box.
pub fn valide(g: &Grille, i: usize, j: usize) -> bool {
    let _appel = sonde::valide(g, i, j);
    // Exercise: say whether g[i][j] is alone in its row, column and box
    let (haut, gauche) = (i - i % 3, j - j % 3);
    for k in 0..9 {
        // The k-th cell of the row, of the column, and of the box.
        for (x, y) in [(i, k), (k, j), (haut + k / 3, gauche + k % 3)] {
            if (x, y) != (i, j) && g[x][y] == g[i][j] {
                return false;
            }
        }
    }
    true
}

/// Question 8. Fills the empty cells from `(i, j)` on, that one included, and says whether it
/// could. If not, `g` is as it was. The cells before `(i, j)` are full, and no digits clash.
pub fn aux(g: &mut Grille, i: usize, j: usize) -> bool {
    let _appel = sonde::aux(g, i, j);
    // Exercise: try each digit in the first empty cell from (i, j) on, recurse, undo
    let libre = if g[i][j] == 0 { Some((i, j)) } else { suivant(g, i, j) };
    let Some((x, y)) = libre else {
        return true; // No cell is left to fill.
    };
    for chiffre in 1..=9 {
        g[x][y] = chiffre; // Choose,
        if valide(g, x, y) && aux(g, x, y) {
            return true; // try and recurse: every caller stops at this `true`,
        }
        g[x][y] = 0; // or undo.
    }
    false
}

/// Question 8. Solves `g` in place, and says whether it could. If not, `g` is as it was.
pub fn resout(g: &mut Grille) -> bool {
    // Exercise: refuse givens that clash, then fill the grid with aux
    // `aux` checks only the digits that it places, so the givens are checked here.
    for i in 0..9 {
        for j in 0..9 {
            if g[i][j] != 0 && !valide(g, i, j) {
                return false;
            }
        }
    }
    aux(g, 0, 0)
}

/// Question 10. Prints `g` a row a line, with a space for an empty cell.
pub fn afficheGrille(g: &Grille) {
    // Exercise: print the grid a row a line, with a space for an empty cell
    let bordure = "+-------+-------+-------+";
    for (i, ligne) in g.iter().enumerate() {
        if i % 3 == 0 {
            println!("{bordure}");
        }
        for (j, &chiffre) in ligne.iter().enumerate() {
            if j % 3 == 0 {
                print!("| ");
            }
            match chiffre {
                0 => print!("  "),
                _ => print!("{chiffre} "),
            }
        }
        println!("|");
    }
    println!("{bordure}");
}
