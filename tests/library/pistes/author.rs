//! What Robert Mauriès says of his two examples.

use backtracking::pistes::rules::{self, Conjugates};
use backtracking::pistes::{Board, Entity, Hypothesis, Piste, Status, Zone, follow};
use backtracking::puzzle::Cell;

use super::grids::*;

const SOLUTION_A: &str =
    "132598647956147283784326915291685734543719826678432159367851492419263578825974361";
const SOLUTION_B: &str =
    "179264538645983127832157964263845791594371286781692453427538619958716342316429875";

fn after_basics(grid: &str) -> Board {
    follow(Board::new(&rows(grid))).board
}

fn piste(board: &Board, hypotheses: &str) -> Piste {
    Piste::new(board, set(hypotheses).into_iter().map(Hypothesis::Place).collect())
}

fn pair(board: &Board, entity: Entity) -> Conjugates {
    Conjugates::of_pair(board, board.pairs().into_iter().find(|p| p.entity == entity).unwrap())
}

#[test]
fn the_basic_techniques_place_nothing_in_grid_a() {
    let board = after_basics(A);
    assert_eq!(board.rows(), rows(A));
    for (row, column, digits) in [(4, 3, "14"), (1, 1, "157"), (4, 4, "345689")] {
        let left = board.left(Entity::Cell(Cell::new(row - 1, column - 1)));
        assert_eq!(left.iter().map(|c| c.digit().to_string()).collect::<String>(), digits);
    }
}

#[test]
fn the_pistes_of_grid_a() {
    let board = after_basics(A);
    for (hypotheses, trace) in
        [("4L2C5", "4L2C5 5L2C2 5L5C1"), ("4L4C3", "4L4C3"), ("6L1C7", "6L1C7 1L1C1 6L9C8")]
    {
        let open = piste(&board, hypotheses);
        assert_eq!((open.trace.status(), open.placed()), (Status::Open, set(trace)));
    }
    for hypotheses in ["4L3C4", "4L2C5 4L4C4", "4L4C3 4L6C4", "4L4C3 4L3C4", "6L1C9"] {
        assert!(piste(&board, hypotheses).trace.is_invalid(), "{hypotheses}");
    }
    for hypotheses in ["4L2C5 4L6C4", "1L4C3"] {
        let trace = piste(&board, hypotheses).trace;
        assert_eq!((trace.status(), trace.board.rows()), (Status::Solved, rows(SOLUTION_A)));
    }
}

#[test]
fn two_resolutions_of_grid_a_have_size_two() {
    let (board, fours) = (after_basics(A), Entity::Digit(4, Zone::Column(3)));
    for (entity, extensions) in [
        (Entity::Digit(4, Zone::Box(1)), [Some(fours), None]),
        (Entity::Cell(Cell::new(3, 2)), [None, Some(fours)]),
    ] {
        let conjugates = pair(&board, entity);
        assert_eq!(rules::uniqueness(&board, &rules::cross(&conjugates)), None);
        let tree = conjugates.extended(extensions);
        assert_eq!(1 + tree.pistes().iter().map(Piste::size).sum::<u32>(), 2);
        let proof = rules::uniqueness(&board, &rules::cross(&tree)).unwrap();
        assert_eq!(proof.board.rows(), rows(SOLUTION_A));
    }
}

#[test]
fn rule_6_1_1_places_three_candidates_of_grid_a() {
    let board = after_basics(A);
    let sixes = pair(&board, Entity::Digit(6, Zone::Box(2)));
    let fours = pair(&board, Entity::Digit(4, Zone::Box(1))).swapped();
    assert_eq!(fours.pistes()[0].placed()[0], set("4L3C4")[0]);
    let findings = rules::double_opposition(&sixes, &fours).unwrap();
    assert_eq!(findings.validated, set("4L2C5 5L2C2 5L5C1"));
}

#[test]
fn a_set_solves_grid_b() {
    let (board, e) = (after_basics(B), set("2L7C9 3L8C1 9L8C1"));
    assert!(Piste::anti(&board, &e).is_refuted());
    assert!(piste(&board, "2L7C9").is_refuted() && piste(&board, "3L8C1").is_refuted());
    assert_eq!(piste(&board, "9L8C1").trace.board.rows(), rows(SOLUTION_B));
    let conjugates = Conjugates::of_set(&board, &e);
    assert_eq!(conjugates.pistes()[0].size(), 2);
    let proof = rules::uniqueness(&board, &rules::cross(&conjugates)).unwrap();
    assert_eq!(proof.board.rows(), rows(SOLUTION_B));
}
