//! Questions 2 and 3: a problem as a matrix of 0s and 1s, and the search on it.

use super::{Item, OptionId, Problem};
use crate::search::{Flow, GO_ON, Observer};

/// `matrix[row][column]` says whether that option holds that item.
pub type Matrix = Vec<Vec<bool>>;

/// What is left of a matrix once some rows are chosen. Both lists go upwards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rest {
    /// The rows that may still be chosen.
    pub rows: Vec<OptionId>,
    /// The columns that no chosen row covers.
    pub columns: Vec<Item>,
}

/// Question 2. The matrix of `problem`: a row for each option, a column for each item.
pub fn to_matrix(problem: &Problem) -> Matrix {
    // Exercise: make a row for each option, true in the columns of its items
    let mut matrix = vec![vec![false; problem.items().len()]; problem.options().len()];
    for option in problem.options() {
        for &item in problem.items_of(option) {
            matrix[option][item] = true;
        }
    }
    matrix
}

/// Question 3. What is left of `rest` once `row` is chosen, which is one of its rows and has a 1.
/// The columns where `row` has a 1 go, and so does every row with a 1 in one of them.
pub fn restrict(matrix: &Matrix, rest: &Rest, row: OptionId) -> Rest {
    // Exercise: drop the columns that the row covers, and the rows that meet it there
    let (covered, columns): (Vec<Item>, Vec<Item>) =
        rest.columns.iter().partition(|&&column| matrix[row][column]);
    let clashes = |other: OptionId| covered.iter().any(|&column| matrix[other][column]);
    Rest { rows: rest.rows.iter().copied().filter(|&other| !clashes(other)).collect(), columns }
}

/// Question 3. Reports each solution that adds rows of `rest` to those already `chosen`.
///
/// It branches on the first primary column of `rest`, and tells the observer of each row that it
/// chooses and undoes. Unless the observer stops it, `chosen` ends as it began.
pub fn algorithm_x(
    problem: &Problem,
    matrix: &Matrix,
    rest: &Rest,
    chosen: &mut Vec<OptionId>,
    observer: &mut impl Observer<OptionId, [OptionId]>,
) -> Flow {
    observer.call()?;
    // Exercise: choose each row with a 1 in the first primary column, recurse, undo
    let Some(&column) = rest.columns.iter().find(|&&column| problem.is_primary(column)) else {
        return observer.solution(chosen);
    };
    // Every solution has exactly one of these rows, so none is missed and none comes twice.
    for &row in rest.rows.iter().filter(|&&row| matrix[row][column]) {
        observer.choose(row);
        chosen.push(row); // Choose,
        algorithm_x(problem, matrix, &restrict(matrix, rest, row), chosen, observer)?; // recurse,
        chosen.pop(); // undo.
        observer.undo(row);
    }
    GO_ON
}

/// Reports every solution of `problem`. Its matrix takes a byte for each 0 and each 1.
pub fn search(problem: &Problem, observer: &mut impl Observer<OptionId, [OptionId]>) -> Flow {
    let whole = Rest { rows: problem.options().collect(), columns: problem.items().collect() };
    algorithm_x(problem, &to_matrix(problem), &whole, &mut Vec::new(), observer)
}
