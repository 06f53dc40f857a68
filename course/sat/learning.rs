//! Steps 5.5 to 5.11: the parts of CDCL.

use backtracking::sat::cdcl::clauses::Clauses;
use backtracking::sat::cdcl::learn::{self, Seen};
use backtracking::sat::cdcl::trail::{Reason, Trail};
use backtracking::sat::cdcl::watch::{self, Woken};
use backtracking::sat::cdcl::{choose, restart};
use backtracking::sat::{Literal, Shown};

use super::{any_literals, assignment, literals, some_negated, sorted};
use crate::random::Random;
use crate::runner::{seeded, trying};

/// A trail of these levels, from level 0.
fn trail_of(levels: &[Vec<Literal>]) -> Trail {
    let mut trail = Trail::new(40);
    for (level, literals) in levels.iter().enumerate() {
        if level > 0 {
            trail.open_level();
        }
        literals.iter().for_each(|&literal| trail.push(literal, Reason::Choice));
    }
    trail
}

/// Levels 0 to `top`, of two literals each.
fn any_levels(top: usize, random: &mut Random) -> Vec<Vec<Literal>> {
    any_literals(2 * top + 2, random).chunks(2).map(<[_]>::to_vec).collect()
}

pub fn backjump() {
    let mut random = seeded(55);
    for top in [1, 2, 0, 3, 6] {
        for level in 0..top + 2 {
            let levels = any_levels(top, &mut random);
            trying(format_args!("backjump({level}), with levels 0 to {top} = {levels:?}"));
            let mut trail = trail_of(&levels);
            trail.backjump(level);
            let kept = levels[..=level.min(top)].concat();
            assert_eq!(trail.literals(), kept, "keep level {level} itself, and nothing above");
            let set: Vec<Literal> = trail.assignment().literals().collect();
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
        let mut set: Vec<Literal> = before[1..stop].iter().map(|&literal| !literal).collect();
        set.extend(before.get(stop).filter(|_| random.chance(50)));
        set.extend(some_negated(before.get(stop + 1..).unwrap_or(&[]), &mut random));
        let first = [Some(before[0]), None, Some(!before[0])][random.below(3)];
        set.extend(first);
        let (expected, mistake) = match first {
            Some(l) if l == before[0] => (Woken::Satisfied, "clause[0] is true: test it first"),
            _ if stop < before.len() => (Woken::Moved, "a true literal will do, or a free one"),
            None => (Woken::Unit, "only clause[0] is not false, and it is free"),
            Some(_) => (Woken::Conflict, "clause[0] is false too"),
        };
        trying(format_args!("clause: {before:?}\ntrue literals: {:?}", sorted(&set)));
        let (mut clause, mut after) = (before.clone(), before.clone());
        assert_eq!(watch::rewatch(&mut clause, &assignment(8, &set)), expected, "{mistake}");
        if expected == Woken::Moved {
            after.swap(1, stop);
        }
        assert_eq!(clause, after, "swap, so that no literal is lost, and only when it moves");
    }
}

pub fn take_causes() {
    let mut random = seeded(57);
    for round in 0..200 {
        let top = 1 + round / 50;
        let levels = any_levels(top, &mut random);
        let (mut seen, mut known) = (Seen::new(40), Vec::new());
        let (mut causes, mut lower, mut count) = (Vec::new(), Vec::new(), 0);
        for (level, &literal) in (0..).map(|k| k / 2).zip(&levels.concat()) {
            match random.below(if level == 0 { 2 } else { 3 }) {
                0 => continue,
                1 if level == 0 => {}
                1 if level == top => count += 1,
                1 => lower.push(!literal),
                _ => known.extend(seen.insert(!literal).then_some(!literal)),
            }
            causes.push(!literal);
        }
        random.shuffle(&mut causes);
        trying(format_args!("causes: {causes:?}\nlevels, from 0: {levels:?}\nseen: {known:?}"));
        let (trail, earlier) = (trail_of(&levels), Literal::from_number(40));
        let mut learnt = vec![earlier];
        let came = learn::take_causes(&causes, &trail, &mut seen, &mut learnt);
        assert_eq!(came, count, "count only the current level's, and none already seen");
        assert_eq!(learnt.first(), Some(&earlier), "push on `learnt`: keep what it holds");
        let mistake = "push those of lower levels as they are, but none seen and none of level 0";
        assert_eq!(sorted(&learnt[1..]), sorted(&lower), "{mistake}");
        for cause in causes {
            let mistake = format!("is {cause} in `seen`? All but those of level 0 must be");
            assert_eq!(seen.contains(cause), trail.level_of(cause) > 0, "{mistake}");
        }
    }
}

/// `earlier` are the levels before the last. That one starts with `choice`, and each clause
/// of `forcing` then forces its first literal.
fn check_uip(
    earlier: &[Vec<Literal>],
    choice: Literal,
    forcing: &[Vec<Literal>],
    conflict: &[Literal],
    expected: &[Literal],
) {
    let (mut trail, mut clauses) =
        (trail_of(&[earlier, &[vec![choice]]].concat()), Clauses::default());
    let mut story = format!("levels, from 0: {earlier:?}\nthen the choice {choice}");
    for clause in forcing {
        trail.push(clause[0], Reason::Clause(clauses.add(clause)));
        story += &format!("\nthen {}, forced by {}", clause[0], Shown(clause));
    }
    trying(format_args!("{story}\nconflict: {}", Shown(conflict)));
    let came = learn::first_uip(conflict, &trail, &clauses, &mut Seen::new(40));
    let mistake = match came.first() {
        Some(&first) if first == !expected[0] => "the trail's literal is true: negate it",
        _ if came.contains(&expected[0]) => "the literal of the current level comes first",
        _ => "replace only literals that are seen, and stop as soon as one of this level is left",
    };
    assert_eq!(came.first(), expected.first(), "the first literal of {came:?}: {mistake}");
    assert_eq!(sorted(&came), sorted(expected), "take the causes of each literal replaced, only");
}

pub fn first_uip() {
    let small = |forcing: &[&[i32]], conflict: &[i32], expected: &[i32]| {
        let forcing: Vec<Vec<Literal>> = forcing.iter().map(|clause| literals(clause)).collect();
        let (earlier, choice) = ([vec![], literals(&[1])], Literal::from_number(2));
        check_uip(&earlier, choice, &forcing, &literals(conflict), &literals(expected));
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
        let mut forcing: Vec<_> = (7..=point).map(|k| vec![all[k], !all[k - 1]]).collect();
        let (mut tips, mut expected) = ([all[point]; 2], vec![!all[point]]);
        for (k, &literal) in all[point + 1..].iter().enumerate() {
            let (branch, others) = (random.below(2), some_negated(lower, &mut random));
            forcing.push([&[literal, !tips[branch], !all[0]], &others[..]].concat());
            if k == 0 || random.chance(60) {
                tips[branch] = literal;
                expected.extend(others);
            }
        }
        expected[1..].sort();
        expected.dedup();
        check_uip(&earlier, all[6], &forcing, &[!tips[0], !tips[1]], &expected);
    }
}

pub fn jump_level() {
    let mut random = seeded(59);
    for round in 0..100 {
        let top = 1 + round / 15;
        let (levels, expected) = (any_levels(top, &mut random), random.below(top));
        let mut before = vec![!levels[top][1]];
        if expected > 0 {
            before.push(!levels[expected][0]);
            before.extend(some_negated(&levels[1..expected].concat(), &mut random));
            random.shuffle(&mut before[1..]);
        }
        trying(format_args!("learnt: {before:?}\nlevels, from 0: {levels:?}"));
        let mut learnt = before.clone();
        let came = learn::jump_level(&mut learnt, &trail_of(&levels));
        assert_eq!(came, expected, "the highest level, leaving learnt[0] out; 0 if it is alone");
        assert_eq!((learnt[0], sorted(&learnt)), (before[0], sorted(&before)), "only swap");
        let second = (expected > 0).then(|| !levels[expected][0]);
        assert_eq!(learnt.get(1).copied(), second, "that level's literal goes in learnt[1]");
    }
}

pub fn fade() {
    let check =
        |before: [f32; 2], bump: f32, decay: f32, after: [f32; 2], next: f32, mistake: &str| {
            trying(format_args!("fade({before:?}, {bump:?}, {decay})"));
            let close = |a: f32, b: f32| (a - b).abs() <= b * 1e-4;
            let mut activity = before;
            let came = choose::fade(&mut activity, bump, decay);
            assert!(close(came, next), "expected {next:?}, got {came:?}: {mistake}");
            let right = close(activity[0], after[0]) && close(activity[1], after[1]);
            assert!(right, "expected the activities {after:?}, got {activity:?}: {mistake}");
        };
    check([3.0, 0.0], 1.0, 0.5, [3.0, 0.0], 2.0, "the bump grows, and the activities stay");
    check([1e29, 7.0], 4e29, 0.8, [1e29, 7.0], 5e29, "the bump is not over 1e30 yet");
    check([4e30, 2e29], 8e29, 0.5, [4.0, 0.2], 1.6, "past 1e30, scale the bump and all the rest");
}

pub fn luby() {
    // OEIS A182105.
    let start = [
        1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8, 1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8,
        16,
    ];
    let far =
        [(1023, 512), (1024, 1), (1030, 4), ((1 << 40) - 1, 1 << 39), ((1 << 40) - 2, 1 << 38)];
    for (n, expected) in (1..).zip(start).chain(far) {
        trying(format_args!("luby({n})"));
        assert_eq!(restart::luby(n), expected, "terms count from 1, and start again after 2^k - 1");
    }
}
