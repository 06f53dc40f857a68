//! Each rule, against a plain enumeration, on grids with one, several and no solutions.

use std::sync::LazyLock;

use backtracking::pistes::rules::{self, Conjugates, Findings};
use backtracking::pistes::{Board, Candidate, Entity, Hypothesis, Pair, Piste, Status, follow};
use backtracking::support::random::Random;

use super::grids::*;
use crate::common::sized;

/// A board on which the basic techniques stall, and all its solutions.
struct Case {
    board: Board,
    solutions: Vec<Rows>,
    candidates: Vec<Candidate>,
    pairs: Vec<Pair>,
    /// Those of each pair, and of a few sets.
    conjugates: Vec<Conjugates>,
}

/// Some with one solution, some with several, and some with none.
static CASES: LazyLock<[Vec<Case>; 3]> = LazyLock::new(|| {
    let (mut cases, mut random) = ([const { Vec::new() }; 3], Random::new(3));
    let rated = rated().into_iter().map(|(puzzle, _)| puzzle).skip(2);
    for puzzle in rated.cycle().take(21) {
        if cases.iter().all(|kind: &Vec<Case>| kind.len() == sized(2, 5)) {
            break;
        }
        for (grid, kind) in three_kinds(&puzzle, &mut random).into_iter().zip(&mut cases) {
            let trace = follow(Board::new(&grid));
            if trace.status() == Status::Open && kind.len() < sized(2, 5) {
                let (board, solutions) = (trace.board, solutions(&grid));
                let (candidates, pairs) = (board.candidates().collect(), board.pairs());
                let mut case = Case { board, solutions, candidates, pairs, conjugates: Vec::new() };
                let of_pairs = case.pairs.iter().map(|&pair| Conjugates::of_pair(&board, pair));
                let of_sets = (0..10).map(|_| Conjugates::of_set(&board, &case.set(&mut random)));
                case.conjugates = of_pairs.chain(of_sets).collect();
                kind.push(case);
            }
        }
    }
    cases
});

fn has(solution: &Rows, candidate: &Candidate) -> bool {
    solution[candidate.cell().row][candidate.cell().column] == candidate.digit()
}

fn contains(solution: &Rows, piste: &Piste) -> bool {
    !piste.is_refuted() && piste.placed().iter().all(|candidate| has(solution, candidate))
}

impl Case {
    fn set(&self, random: &mut Random) -> Vec<Candidate> {
        (0..=random.below(3)).map(|_| self.candidate(random)).collect()
    }

    fn candidate(&self, random: &mut Random) -> Candidate {
        self.candidates[random.below(self.candidates.len())]
    }

    fn entity(&self, random: &mut Random) -> Entity {
        self.candidate(random).entities()[random.below(4)]
    }

    fn pair(&self, random: &mut Random) -> Pair {
        self.pairs[random.below(self.pairs.len())]
    }

    fn conjugates(&self, random: &mut Random) -> Conjugates {
        let conjugates = self.conjugates[random.below(self.conjugates.len())].clone();
        if random.chance(50) { conjugates.swapped() } else { conjugates }
    }

    /// Asserts that findings are true of every solution, and says whether there are any.
    fn confirm(&self, findings: Findings) -> bool {
        for solution in &self.solutions {
            assert!(findings.validated.iter().all(|c| has(solution, c)), "{findings:?}");
            assert!(!findings.eliminated.iter().any(|c| has(solution, c)), "{findings:?}");
        }
        !findings.is_empty()
    }

    fn confirm_conjugates(&self, conjugates: Conjugates) -> bool {
        for solution in &self.solutions {
            assert!(conjugates.pistes().iter().any(|piste| contains(solution, piste)));
        }
        true
    }

    /// Asserts that a piste is right in every solution that meets its hypotheses.
    fn confirm_piste(&self, piste: &Piste, meets: impl Fn(&Rows) -> bool) -> bool {
        assert!(self.solutions.iter().filter(|s| meets(s)).all(|s| contains(s, piste)));
        true
    }
}

/// Tries a rule on each kind of grid until it has had something to say a dozen times.
fn property(trial: impl Fn(&Case, &mut Random) -> bool) {
    let mut random = Random::new(4);
    for (solutions, cases) in ["one", "several", "no"].into_iter().zip(&*CASES) {
        let trials = cases.iter().cycle().take(20_000);
        let applied = trials.filter(|case| trial(case, &mut random)).take(12).count();
        assert_eq!(applied, 12, "the rule is hardly tried with {solutions} solutions");
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn the_basic_techniques_keep_every_solution() {
    for case in CASES.iter().flatten() {
        let eliminated = Candidate::all().filter(|&c| !case.board.has(c)).collect();
        let validated = Candidate::all().filter(|&c| case.board.is_placed(c)).collect();
        assert!(case.confirm(Findings { validated, eliminated }));
    }
}

#[test]
#[ignore = "slow unless optimised"]
fn theorem_2_1() {
    property(|case, random| {
        let entity = case.entity(random);
        let part: Vec<_> =
            case.board.left(entity).into_iter().filter(|_| random.chance(50)).collect();
        let meets = |solution: &Rows| part.iter().any(|candidate| has(solution, candidate));
        case.confirm_piste(&Piste::of_set(&case.board, &part), meets)
            && case.confirm_piste(&rules::by_complement(&case.board, entity, &part), meets)
            && !part.is_empty()
    });
}

#[test]
#[ignore = "slow unless optimised"]
fn rules_3_5_and_3_6() {
    property(|case, random| {
        rules::invalid_piste(&case.board, &case.set(random)).is_some_and(|f| case.confirm(f))
    });
}

#[test]
#[ignore = "slow unless optimised"]
fn rule_3_7() {
    property(|case, random| {
        let candidate = case.pair(random).candidates[random.below(2)];
        rules::invalid_antipiste(&case.board, candidate).is_some_and(|f| case.confirm(f))
    });
}

#[test]
#[ignore = "slow unless optimised"]
fn theorem_4_1() {
    property(|case, random| {
        case.confirm_conjugates(Conjugates::of_set(&case.board, &case.set(random)))
    });
}

#[test]
#[ignore = "slow unless optimised"]
fn theorem_4_2() {
    property(|case, random| {
        let sets = [(); 2].map(|()| [case.pair(random).candidates[0], case.candidate(random)]);
        let conjugates = Conjugates::of_two_sets(&case.board, [&sets[0], &sets[1]]);
        conjugates.is_some_and(|conjugates| case.confirm_conjugates(conjugates))
    });
}

#[test]
#[ignore = "slow unless optimised"]
fn rule_4_2_duality() {
    property(|case, random| {
        rules::duality(&case.conjugates(random)).is_some_and(|f| case.confirm(f))
    });
}

#[test]
#[ignore = "slow unless optimised"]
fn rule_4_3_elimination() {
    property(|case, random| {
        let [first, second] = case.conjugates(random).pistes().each_ref().map(Piste::placed);
        let eliminated = rules::elimination(&case.board, &first, &second);
        case.confirm(Findings { validated: Vec::new(), eliminated })
    });
}

#[test]
#[ignore = "slow unless optimised"]
fn rule_4_4_validation() {
    property(|case, random| {
        let [first, second] = case.conjugates(random).pistes().each_ref().map(Piste::placed);
        let validated = rules::validation(&first, &second);
        case.confirm(Findings { validated, eliminated: Vec::new() })
    });
}

#[test]
#[ignore = "slow unless optimised"]
fn theorem_6_1() {
    property(|case, random| {
        let candidate = case.candidate(random);
        let gained = rules::inclusion(&Piste::of(&case.board, candidate), &case.conjugates(random));
        for solution in case.solutions.iter().filter(|solution| has(solution, &candidate)) {
            assert!(gained.iter().flatten().all(|gained| has(solution, gained)));
        }
        gained.is_some()
    });
}

#[test]
#[ignore = "slow unless optimised"]
fn rule_6_1_1() {
    property(|case, random| {
        let findings = rules::double_opposition(&case.conjugates(random), &case.conjugates(random));
        findings.is_some_and(|findings| case.confirm(findings))
    });
}

#[test]
#[ignore = "slow unless optimised"]
fn rule_6_1_2() {
    property(|case, random| {
        let (p, q) = (case.conjugates(random), case.conjugates(random));
        rules::conjugates_of_opposed(&p, &q).is_some_and(|found| case.confirm_conjugates(found))
    });
}

#[test]
#[ignore = "slow unless optimised"]
fn definition_8_1() {
    property(|case, random| {
        let (set, more) = (case.set(random), case.candidate(random));
        let piste = Piste::of_set(&case.board, &set).then(Hypothesis::Eliminate(more));
        case.confirm_piste(&piste, |s| set.iter().any(|c| has(s, c)) && !has(s, &more))
    });
}

#[test]
#[ignore = "slow unless optimised"]
fn rules_8_6_and_10_1() {
    property(|case, random| {
        let candidate = case.candidate(random);
        let mut piste = Piste::of(&case.board, candidate);
        (0..=random.below(3)).for_each(|_| piste.extend(case.pair(random).entity));
        case.confirm_piste(&piste, |solution| has(solution, &candidate));
        piste.is_refuted() && !piste.trace.is_invalid()
    });
}

#[test]
#[ignore = "slow unless optimised"]
fn rules_8_7_to_8_9() {
    property(|case, random| {
        let entities = [(); 2].map(|()| Some(case.entity(random)).filter(|_| random.chance(80)));
        let extended = case.conjugates(random).extended(entities);
        case.confirm(rules::cross(&extended)) & case.confirm_conjugates(extended)
    });
}

#[test]
#[ignore = "slow unless optimised"]
fn rule_11_1() {
    let proofs = std::cell::Cell::new(0);
    property(|case, random| {
        let entities = [(); 2].map(|()| Some(case.entity(random)));
        let findings = rules::cross(&case.conjugates(random).extended(entities));
        if let Some(proof) = rules::uniqueness(&case.board, &findings) {
            assert_eq!(case.solutions, [proof.board.rows()]);
            proofs.set(proofs.get() + 1);
        }
        !findings.is_empty()
    });
    assert!(proofs.get() > 0);
}
