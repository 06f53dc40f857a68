//! Steps 5.5 to 5.11: the parts of CDCL.

use backtracking::sat::Literal;
use backtracking::sat::cdcl::clauses::Clauses;
use backtracking::sat::cdcl::learn::{self, Seen};
use backtracking::sat::cdcl::trail::{Reason, Trail};
use backtracking::sat::cdcl::watch::{self, Woken};
use backtracking::sat::cdcl::{choose, restart};

use super::{
    Clause, any_literals, assignment, literals, negated, numbers, owned, shown, some_negated,
    sorted, true_ones,
};
use crate::random::Random;
use crate::runner::{seeded, trial};

/// A trail of these levels, from level 0.
fn trail_of(levels: &[Vec<i32>]) -> Trail {
    let mut trail = Trail::new(40);
    for (level, numbers) in levels.iter().enumerate() {
        if level > 0 {
            trail.open_level();
        }
        literals(numbers).into_iter().for_each(|literal| trail.push(literal, Reason::Choice));
    }
    trail
}

/// Levels 0 to `top`, of one to three literals each.
fn any_levels(top: usize, random: &mut Random) -> Vec<Vec<i32>> {
    let all = any_literals(3 * top + 3, random);
    all.chunks(3).map(|level| level[random.below(3)..].to_vec()).collect()
}

pub fn backjump() {
    let mut random = seeded(55);
    for top in [1, 2, 0, 3, 4, 6, 9] {
        for level in 0..top + 2 {
            let levels = any_levels(top, &mut random);
            trial(format_args!("backjump({level}), with levels 0 to {top} = {levels:?}"), || {
                let mut trail = trail_of(&levels);
                trail.backjump(level);
                let kept = levels[..=level.min(top)].concat();
                assert_eq!(
                    numbers(trail.literals()),
                    kept,
                    "that is `self.literals` afterwards\nit must hold the literals of that level and of those below, in order, and no other"
                );
                let set = true_ones(trail.assignment(), 40);
                let rule = match kept.iter().all(|literal| set.contains(literal)) {
                    false => "a literal that stays on the trail must stay set",
                    true => "a literal that is not on the trail must be unset",
                };
                assert_eq!(set, sorted(&kept), "those are the true literals afterwards\n{rule}");
                assert_eq!(
                    trail.level(),
                    level.min(top),
                    "that is the length of `self.starts` afterwards\n`starts` must have one entry for each level that stays, except level 0"
                );
            });
        }
    }
}

pub fn rewatch() {
    let mut random = seeded(56);
    for round in 0..400 {
        // The literals from `clause[1]` up to `stop` are false, and `clause[stop]` is not.
        let before = any_literals(2 + round / 80, &mut random);
        let stop = 2 + random.below(before.len() - 1);
        let mut set: Vec<i32> = negated(&before[1..stop]);
        set.extend(before.get(stop).filter(|_| random.chance(50)));
        set.extend(some_negated(before.get(stop + 1..).unwrap_or(&[]), &mut random));
        let first = [Some(before[0]), None, Some(-before[0])][random.below(3)];
        set.extend(first);
        let (expected, mistake) = match first {
            Some(l) if l == before[0] => (
                "Satisfied",
                "clause[0] is true, so the answer must be `Satisfied`, whatever the other literals are",
            ),
            _ if stop < before.len() => (
                "Moved",
                "clause[0] is not true, and a literal after clause[1] is true or free, so the answer must be `Moved`",
            ),
            None => ("Unit", "only clause[0] is not false, and it is free"),
            Some(_) => ("Conflict", "every literal is false"),
        };
        trial(format_args!("clause: {before:?}\ntrue literals: {:?}", sorted(&set)), || {
            let (mut clause, mut after) = (literals(&before), before.clone());
            let came = match watch::rewatch(&mut clause, &assignment(8, &set)) {
                Woken::Satisfied => "Satisfied",
                Woken::Moved => "Moved",
                Woken::Unit => "Unit",
                Woken::Conflict => "Conflict",
            };
            assert_eq!(came, expected, "{mistake}");
            if expected == "Moved" {
                after.swap(1, stop);
            }
            let came = numbers(&clause);
            let rule = if sorted(&came) != sorted(&before) {
                "the clause has lost a literal, and must keep them all"
            } else if expected == "Moved" {
                "clause[1] must change places with the first later literal that is not false, and the others must stay"
            } else {
                "the clause must not change, unless the answer is `Moved`"
            };
            assert_eq!(came, after, "that is the clause afterwards\n{rule}");
        });
    }
}

/// What `take_causes` must do with a literal.
#[derive(Clone, Copy, PartialEq)]
enum Cause {
    OfLevel0,
    AlreadySeen,
    Earlier,
    Current,
}

fn check_causes(causes: &[(i32, Cause)], levels: &[Vec<i32>]) {
    let those = |kind| Vec::from_iter(causes.iter().filter(|it| it.1 == kind).map(|it| it.0));
    let (all, known) = (Vec::from_iter(causes.iter().map(|it| it.0)), those(Cause::AlreadySeen));
    trial(
        format_args!("causes: {all:?}\nlevels, from 0: {levels:?}\nseen: {known:?}\nlearnt: [40]"),
        || {
            let (trail, mut seen, mut learnt) = (trail_of(levels), Seen::new(40), literals(&[40]));
            literals(&known).into_iter().for_each(|literal| _ = seen.insert(literal));
            let came = learn::take_causes(&literals(&all), &trail, &mut seen, &mut learnt);
            let rule = match causes {
                [] => "with no cause, there is nothing to count or to push",
                [(_, Cause::OfLevel0)] => {
                    "a cause of level 0 must be skipped: not counted, not pushed, and not put in `seen`"
                }
                [(_, Cause::AlreadySeen)] => {
                    "a cause that is already in `seen` must stay there, and be neither counted nor pushed"
                }
                [(_, Cause::Earlier)] => {
                    "a new cause of an earlier level must enter `seen`, be pushed once as it is, and not be counted"
                }
                [(_, Cause::Current)] => {
                    "a new cause of the current level must enter `seen`, be counted once, and not be pushed"
                }
                _ => "it is right on each of these causes alone, but not on all of them together",
            };
            let mut learnt = numbers(&learnt);
            assert_eq!(
                came,
                those(Cause::Current).len(),
                "that is the count that it returns\n{rule}"
            );
            assert!(
                learnt.first() == Some(&40),
                "`learnt` is now {learnt:?}\n`learnt` must still start with what it held before"
            );
            let (pushed, earlier) = (learnt.split_off(1), those(Cause::Earlier));
            if sorted(&pushed) != sorted(&earlier) {
                assert_eq!(
                    pushed, earlier,
                    "that is what it adds to `learnt`, in any order\n{rule}"
                );
            }
            for &(cause, kind) in causes {
                let came = seen.contains(Literal::from_number(cause));
                assert_eq!(
                    came,
                    kind != Cause::OfLevel0,
                    "is {cause} in `seen` afterwards?\n{rule}"
                );
            }
        },
    );
}

pub fn take_causes() {
    let mut random = seeded(57);
    for round in 0..200 {
        let top = 1 + round / 50;
        let (levels, mut causes) = (any_levels(top, &mut random), Vec::new());
        for (level, &literal) in (0..=top).flat_map(|k| levels[k].iter().map(move |l| (k, l))) {
            let kind = match random.below(if level == 0 { 2 } else { 3 }) {
                0 => continue,
                1 if level == 0 => Cause::OfLevel0,
                1 if level == top => Cause::Current,
                1 => Cause::Earlier,
                _ => Cause::AlreadySeen,
            };
            causes.push((-literal, kind));
        }
        random.shuffle(&mut causes);
        causes.chunks(1).for_each(|alone| check_causes(alone, &levels));
        check_causes(&causes, &levels);
    }
}

/// The rule that the clause `came` breaks, given the `earlier` levels, and the literals of the
/// `current` one in order.
fn broken_rule(
    came: &[i32],
    expected: &[i32],
    earlier: &[Vec<i32>],
    current: &[i32],
) -> &'static str {
    let rank = |literal: i32| current.iter().position(|&other| other == -literal);
    if (1..came.len()).any(|k| came[..k].contains(&came[k])) {
        return "the clause has a literal more than once";
    } else if earlier.iter().flatten().chain(current).any(|literal| came.contains(literal)) {
        return "the clause has a literal that is true on the trail: all its literals must be false";
    }
    match Vec::from_iter(came.iter().copied().filter(|&literal| rank(literal).is_some()))[..] {
        [] => "the clause must keep one literal of the current level, and has none",
        [_, _, ..] => "the clause must keep one literal of the current level, and has several",
        [one] if rank(one) < rank(expected[0]) => {
            "its literal of the current level is too early on the trail: it must be the latest that is on every path from the choice to the conflict"
        }
        [one] if one != expected[0] => {
            "its literal of the current level is not on every path from the choice to the conflict"
        }
        [one] if came[0] != one => "the literal of the current level must come first",
        _ if came.iter().any(|literal| earlier[0].contains(&-literal)) => {
            "the clause has a literal of level 0, which must be left out"
        }
        _ if expected.iter().all(|literal| came.contains(literal)) => {
            "the clause has a literal that is no cause of the conflict, nor of a literal that must be replaced"
        }
        _ => {
            "the clause lacks a literal of an earlier level: a cause of the conflict, or of a literal that must be replaced"
        }
    }
}

/// `earlier` are the levels before the last. That one starts with `choice`, and each clause
/// of `forcing` then forces its first literal.
fn check_uip(
    earlier: &[Vec<i32>],
    choice: i32,
    forcing: &[Clause],
    conflict: &[i32],
    expected: &[i32],
) {
    let (mut trail, mut clauses) =
        (trail_of(&[earlier, &[vec![choice]]].concat()), Clauses::default());
    let mut story = format!("levels, from 0: {earlier:?}\nthen the choice {choice}");
    for clause in forcing {
        let reason = Reason::Clause(clauses.add(&literals(clause)));
        trail.push(Literal::from_number(clause[0]), reason);
        story += &format!("\nthen {}, forced by {}", clause[0], shown(clause));
    }
    trial(format_args!("{story}\nconflict: {}", shown(conflict)), || {
        let came =
            numbers(&learn::first_uip(&literals(conflict), &trail, &clauses, &mut Seen::new(40)));
        if came.first() != expected.first() || sorted(&came) != sorted(expected) {
            let current = [vec![choice], forcing.iter().map(|clause| clause[0]).collect()].concat();
            let rule = broken_rule(&came, expected, earlier, &current);
            assert_eq!(
                came, expected,
                "that is the clause to learn, in any order after its first literal\n{rule}"
            );
        }
    });
}

pub fn first_uip() {
    let small = |forcing: &[&[i32]], conflict: &[i32], expected: &[i32]| {
        check_uip(&[vec![], vec![1]], 2, &owned(forcing), conflict, expected);
    };
    small(&[&[3, -2]], &[-2, -3], &[-2]);
    small(&[&[3, -2, -1]], &[-2, -3], &[-2, -1]);
    small(&[&[3, -2], &[4, -3], &[5, -3]], &[-4, -5, -1], &[-3, -1]);
    small(&[&[3, -2], &[4, -2, -1]], &[-2, -3], &[-2]);
    small(&[&[3, -2]], &[-3, -1], &[-3, -1]);
    let mut random = seeded(58);
    for round in 0..150 {
        // A stem leads from the choice to `point`, and two separate branches from there to
        // the conflict. Literals that lead nowhere stand in between.
        let all = any_literals(10 + round / 10, &mut random);
        let (earlier, lower) = ([&all[..1], &all[1..3], &all[3..6]].map(<[_]>::to_vec), &all[1..6]);
        let point = 6 + random.below(3);
        let mut forcing: Vec<_> = (7..=point).map(|k| vec![all[k], -all[k - 1]]).collect();
        let (mut tips, mut expected) = ([all[point]; 2], vec![-all[point]]);
        for (k, &literal) in all[point + 1..].iter().enumerate() {
            let (branch, others) = (random.below(2), some_negated(lower, &mut random));
            forcing.push([&[literal, -tips[branch], -all[0]], &others[..]].concat());
            if k == 0 || random.chance(60) {
                tips[branch] = literal;
                expected.extend(others);
            }
        }
        expected[1..].sort();
        expected.dedup();
        check_uip(&earlier, all[6], &forcing, &[-tips[0], -tips[1]], &expected);
    }
}

pub fn jump_level() {
    let mut random = seeded(59);
    for round in 0..100 {
        let top = 1 + round / 15;
        let (levels, expected) = (any_levels(top, &mut random), random.below(top));
        let mut before = vec![-levels[top][0]];
        if expected > 0 {
            before.push(-levels[expected][0]);
            before.extend(some_negated(&levels[1..expected].concat(), &mut random));
            random.shuffle(&mut before[1..]);
        }
        trial(format_args!("learnt: {before:?}\nlevels, from 0: {levels:?}"), || {
            let mut learnt = literals(&before);
            let came = learn::jump_level(&mut learnt, &trail_of(&levels));
            let learnt = numbers(&learnt);
            assert_eq!(
                came, expected,
                "it must return the highest level of the literals after learnt[0], or 0 if there are none"
            );
            assert!(
                learnt[0] == before[0] && sorted(&learnt) == sorted(&before),
                "`learnt` is now {learnt:?}\nit must keep all its literals, and the same one first"
            );
            assert!(
                expected == 0 || learnt[1] == -levels[expected][0],
                "`learnt` is now {learnt:?}\nlearnt[1] must be the literal of the level returned"
            );
        });
    }
}

pub fn fade() {
    let check = |before: &[f32], bump: f32, decay: f32, after: &[f32], next: f32| {
        trial(format_args!("fade({before:?}, {bump:?}, {decay})"), || {
            let close = |a: f32, b: f32| (a - b).abs() <= b * 1e-4;
            let mut activity = before.to_vec();
            let came = choose::fade(&mut activity, bump, decay);
            let is_over = bump / decay > 1e30;
            let rule = match is_over {
                true => "bump / decay is over 1e30, so the next bump must be that times 1e-30",
                false => "bump / decay is not over 1e30, so it must be the next bump",
            };
            assert!(close(came, next), "the next bump should be {next:?}, and is {came:?}\n{rule}");
            let rule = match is_over {
                true => {
                    "bump / decay is over 1e30, so every activity must be multiplied by 1e-30, once"
                }
                false => "bump / decay is not over 1e30, so the activities must not change",
            };
            let right = activity.iter().zip(after).all(|(&a, &b)| close(a, b));
            assert!(right, "the activities should be {after:?}, and are {activity:?}\n{rule}");
        });
    };
    check(&[3.0, 0.0], 1.0, 0.5, &[3.0, 0.0], 2.0);
    check(&[1e29, 7.0], 4e29, 0.8, &[1e29, 7.0], 5e29);
    check(&[4e30, 2e29], 8e29, 0.5, &[4.0, 0.2], 1.6);
    let mut random = seeded(510);
    for round in 0..60 {
        // The next bump is a number of hundredths of 1e30, never so near it that rounding decides.
        let mut hundredths = |least: usize, count| (least + random.below(count)) as f32 / 100.0;
        let small: Vec<f32> = (0..round % 7).map(|_| hundredths(0, 900)).collect();
        let large: Vec<f32> = small.iter().map(|value| value * 1e30).collect();
        let (decay, under, over) = (hundredths(50, 50), hundredths(1, 99), hundredths(101, 99));
        check(&large, under * 1e30 * decay, decay, &large, under * 1e30);
        check(&large, over * 1e30 * decay, decay, &small, over);
    }
}

pub fn luby() {
    let check = |n: u64, expected: u64| {
        trial(format_args!("luby({n})"), || {
            let record = (1 << (n + 1).ilog2()) - 1;
            let rule = match n - record {
                0 => "this term is a record: term 2^k - 1 is 2^(k - 1)".into(),
                same => format!(
                    "the latest record is term {record}, so this equals term {same}\nafter a record, the terms start again"
                ),
            };
            assert_eq!(restart::luby(n), expected, "{rule}");
        });
    };
    // OEIS A182105.
    let start = [
        1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8, 1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8,
        16,
    ];
    (1..).zip(start).for_each(|(n, expected)| check(n, expected));
    let mut random = seeded(511);
    for last in (5..40).flat_map(|last| [last; 3]) {
        // The first 2^k - 1 terms come again right after themselves.
        let first = 1 + random.below(last);
        let later: u64 = (first..=last).filter(|_| random.chance(50)).map(|k| (1 << k) - 1).sum();
        check((1 << first) - 1 + later, 1 << (first - 1));
    }
}
