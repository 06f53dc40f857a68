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
use crate::runner::{seeded, trying};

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
            trying(format_args!("backjump({level}), with levels 0 to {top} = {levels:?}"));
            let mut trail = trail_of(&levels);
            trail.backjump(level);
            let kept = levels[..=level.min(top)].concat();
            assert_eq!(
                numbers(trail.literals()),
                kept,
                "keep that level itself, and nothing above"
            );
            let set = true_ones(trail.assignment(), 40);
            assert_eq!(set, sorted(&kept), "a literal that leaves the trail must be unset");
            assert_eq!(trail.level(), level.min(top), "the level: shorten `starts` too");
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
            Some(l) if l == before[0] => ("Satisfied", "clause[0] is true: test it first"),
            _ if stop < before.len() => ("Moved", "a true literal will do, or a free one"),
            None => ("Unit", "only clause[0] is not false, and it is free"),
            Some(_) => ("Conflict", "clause[0] is false too"),
        };
        trying(format_args!("clause: {before:?}\ntrue literals: {:?}", sorted(&set)));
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
        assert_eq!(
            numbers(&clause),
            after,
            "swap, so that no literal is lost, and only when it moves"
        );
    }
}

pub fn take_causes() {
    let mut random = seeded(57);
    for round in 0..200 {
        let top = 1 + round / 50;
        let levels = any_levels(top, &mut random);
        let (mut causes, mut known, mut lower, mut count) = (Vec::new(), Vec::new(), Vec::new(), 0);
        for (level, &literal) in (0..=top).flat_map(|k| levels[k].iter().map(move |l| (k, l))) {
            match random.below(if level == 0 { 2 } else { 3 }) {
                0 => continue,
                1 if level == 0 => {}
                1 if level == top => count += 1,
                1 => lower.push(-literal),
                _ => known.push(-literal),
            }
            causes.push(-literal);
        }
        random.shuffle(&mut causes);
        trying(format_args!("causes: {causes:?}\nlevels, from 0: {levels:?}\nseen: {known:?}"));
        let (trail, mut seen, mut learnt) = (trail_of(&levels), Seen::new(40), literals(&[40]));
        literals(&known).into_iter().for_each(|literal| _ = seen.insert(literal));
        let came = learn::take_causes(&literals(&causes), &trail, &mut seen, &mut learnt);
        let learnt = numbers(&learnt);
        assert_eq!(came, count, "count only the current level's, and none already seen");
        assert_eq!(learnt.first(), Some(&40), "push on `learnt`: keep what it holds");
        let mistake = "push those of lower levels as they are, but none seen and none of level 0";
        assert_eq!(sorted(&learnt[1..]), sorted(&lower), "{mistake}");
        for cause in causes {
            let came = seen.contains(Literal::from_number(cause));
            let mistake = "every cause enters `seen`, but those of level 0";
            assert_eq!(came, !levels[0].contains(&-cause), "is {cause} in `seen`?\n{mistake}");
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
    trying(format_args!("{story}\nconflict: {}", shown(conflict)));
    let came =
        numbers(&learn::first_uip(&literals(conflict), &trail, &clauses, &mut Seen::new(40)));
    let mistake = match came.first() {
        Some(&first) if first == -expected[0] => "the trail's literal is true: negate it",
        _ if came.contains(&expected[0]) => "the literal of the current level comes first",
        _ => "replace only literals that are seen, and stop as soon as one of this level is left",
    };
    assert_eq!(came.first(), expected.first(), "that is the first literal of {came:?}\n{mistake}");
    assert_eq!(sorted(&came), sorted(expected), "take the causes of each literal replaced, only");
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
        trying(format_args!("learnt: {before:?}\nlevels, from 0: {levels:?}"));
        let mut learnt = literals(&before);
        let came = learn::jump_level(&mut learnt, &trail_of(&levels));
        let learnt = numbers(&learnt);
        assert_eq!(came, expected, "the highest level, leaving learnt[0] out; 0 if it is alone");
        assert_eq!((learnt[0], sorted(&learnt)), (before[0], sorted(&before)), "only swap");
        let second = (expected > 0).then(|| -levels[expected][0]);
        assert_eq!(learnt.get(1).copied(), second, "that level's literal goes in learnt[1]");
    }
}

pub fn fade() {
    let check = |before: &[f32], bump: f32, decay: f32, after: &[f32], next: f32, mistake: &str| {
        trying(format_args!("fade({before:?}, {bump:?}, {decay})"));
        let close = |a: f32, b: f32| (a - b).abs() <= b * 1e-4;
        let mut activity = before.to_vec();
        let came = choose::fade(&mut activity, bump, decay);
        assert!(close(came, next), "expected: {next:?}\ngot:      {came:?}\n{mistake}");
        let right = activity.iter().zip(after).all(|(&a, &b)| close(a, b));
        assert!(right, "the activities should be {after:?}, and are {activity:?}\n{mistake}");
    };
    let (stay, scale) =
        ("the bump grows, and the activities stay", "past 1e30, scale the bump and all the rest");
    check(&[3.0, 0.0], 1.0, 0.5, &[3.0, 0.0], 2.0, stay);
    check(&[1e29, 7.0], 4e29, 0.8, &[1e29, 7.0], 5e29, "the bump is not over 1e30 yet");
    check(&[4e30, 2e29], 8e29, 0.5, &[4.0, 0.2], 1.6, scale);
    let mut random = seeded(510);
    for round in 0..60 {
        // The next bump is a number of hundredths of 1e30, never so near it that rounding decides.
        let mut hundredths = |least: usize, count| (least + random.below(count)) as f32 / 100.0;
        let small: Vec<f32> = (0..round % 7).map(|_| hundredths(0, 900)).collect();
        let large: Vec<f32> = small.iter().map(|value| value * 1e30).collect();
        let (decay, under, over) = (hundredths(50, 50), hundredths(1, 99), hundredths(101, 99));
        check(&large, under * 1e30 * decay, decay, &large, under * 1e30, stay);
        check(&large, over * 1e30 * decay, decay, &small, over, scale);
    }
}

pub fn luby() {
    let check = |n: u64, expected: u64| {
        trying(format_args!("luby({n})"));
        assert_eq!(restart::luby(n), expected, "terms count from 1, and start again after 2^k - 1");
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
