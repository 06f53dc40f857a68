//! The six searches of chapter 0, as the steps and the replay know them.
//!
//! A move is an element of the vector; a letter goes by its code. The first of a call's other
//! arguments is its size, or its items. The second is its limit, or is not empty if `found` is not.

use std::ptr;

use super::first;
use super::probe::{self, Signal};
use super::runner::recursion::{
    Answer, Call, Ear, Fault, Heard, Mistake, Move, Question, Recursion, difference, numbers,
};
use super::runner::supervisor::{Ending, conclude};

#[derive(Clone, Copy, PartialEq)]
pub enum Search {
    Words,
    Subsets,
    Permutations,
    CountQueens,
    FindQueens,
    BestLoad,
}
use Search::*;

/// What `found` holds from the start, if it is not to be empty. No search finds it.
const EARLIER: Move = 'z' as Move;

fn letter(made: Move) -> char {
    char::from_u32(made as u32).unwrap_or('?')
}

/// The row of a queen that attacks `column` of the next row.
pub fn attacker(queens: &[usize], column: usize) -> Option<usize> {
    (0..queens.len()).find(|&row| [0, queens.len() - row].contains(&queens[row].abs_diff(column)))
}

/// Runs `search` on the moves of `call` as a vector of `T`, and on a `found`.
fn gather<T>(
    call: &Call,
    (to, from): (impl Fn(Move) -> T, impl Fn(T) -> Move),
    search: impl FnOnce(&mut Vec<T>, &mut Vec<Vec<T>>),
) -> (Answer, Vec<Move>) {
    let has_earlier = !call.others[1].is_empty();
    let mut moves = call.moves.iter().copied().map(&to).collect();
    let mut found = Vec::from_iter(has_earlier.then(|| vec![to(EARLIER)]));
    search(&mut moves, &mut found);
    let as_moves = |moves: Vec<T>| Vec::from_iter(moves.into_iter().map(&from));
    let mut found: Vec<Vec<Move>> = found.into_iter().map(as_moves).collect();
    if has_earlier {
        let lost = "what `found` held before the call is gone: a call must only add to it";
        let place = found.iter().position(|one| *one == [EARLIER]);
        found.remove(place.unwrap_or_else(|| conclude(Ending::Wrong(lost.into()))));
    }
    (Answer::All(found), as_moves(moves))
}

impl Search {
    pub fn name(self) -> &'static str {
        ["all_words", "all_subsets", "all_permutations", "count_queens", "find_queens", "best_load"]
            [self as usize]
    }

    pub fn has_items(self) -> bool {
        matches!(self, Subsets | BestLoad)
    }

    /// Whether it adds its solutions to `found`.
    pub fn gathers(self) -> bool {
        matches!(self, Words | Subsets | Permutations)
    }

    /// A call as `--input` spells it: the size or the items, the limit if any, then the moves.
    pub fn lists(self, call: &Call) -> Vec<Vec<String>> {
        let others = call.others.iter().take(if self == BestLoad { 2 } else { 1 });
        let word = |&made: &Move| self.show_move(made).replace('\'', "");
        let others = others.map(|list| list.iter().map(Move::to_string).collect());
        others.chain([call.moves.iter().map(word).collect()]).collect()
    }

    /// The call that the probe hears, whose arguments print so, in a search that began with `first`.
    /// The given line of older lesson files shows the state alone: a size is then taken to stay.
    pub fn heard(self, state: &str, others: &[String], first: &Call) -> Option<Call> {
        let others = match others {
            [] if self.has_items() => return None,
            [] => first.others.clone(),
            [size] => vec![numbers(size)?, vec![]],
            [items, limit, ..] if self == BestLoad => vec![numbers(items)?, numbers(limit)?],
            [first, found, ..] => {
                vec![numbers(first)?, Vec::from_iter((found != "[]").then_some(1))]
            }
        };
        let is_whole = (self.has_items() || others[0].len() == 1)
            && (self != BestLoad || others[1].len() == 1);
        Some(Call { moves: numbers(state)?, others }).filter(|_| is_whole)
    }

    /// Makes `call` of the student's function, and gives its answer and the moves that it leaves.
    pub fn make(self, call: &Call) -> (Answer, Vec<Move>) {
        let weights = |list: &[Move]| Vec::from_iter(list.iter().map(|&item| item as u32));
        let (items, n) = (weights(&call.others[0]), call.others[0].first().copied().unwrap_or(0));
        let mut queens = call.moves.clone();
        match self {
            Words => gather(call, (letter, |letter| letter as Move), |word, found| {
                first::all_words(n, word, found)
            }),
            Subsets => gather(call, (|item| item as u32, |item| item as Move), |chosen, found| {
                first::all_subsets(&items, chosen, found)
            }),
            Permutations => gather(call, (|k| k, |k| k), |order, found| {
                first::all_permutations(n, order, found)
            }),
            CountQueens => (Answer::Count(first::count_queens(n, &mut queens)), queens),
            FindQueens => (Answer::One(first::find_queens(n, &mut queens)), queens),
            BestLoad => {
                let mut load = weights(&call.moves);
                let best = first::best_load(&items, call.others[1][0] as u32, &mut load);
                (Answer::Best(best.into()), load.into_iter().map(|item| item as Move).collect())
            }
        }
    }

    /// Why the move at `index` may not follow those before it, for the size `n`.
    fn refusal(self, moves: &[Move], index: usize, n: usize) -> Option<Mistake> {
        let (before, made) = (&moves[..index], moves[index]);
        let advice = match self {
            Words if index >= n => "the word grows past `length` letters",
            Words if !"ab".contains(letter(made)) => "a letter is neither a nor b",
            Permutations if made >= n => "a number is not in `0..n`, which stops before n",
            Permutations if before.contains(&made) => "the order holds a number twice",
            CountQueens | FindQueens if made >= n => {
                "a column is not in `0..n`, which stops before n"
            }
            CountQueens | FindQueens => {
                let row = attacker(before, made)?;
                let seen = format!("The queen of row {row} attacks that of row {index}.");
                return Some(Mistake::new(seen, "a queen stands on a column that is not safe"));
            }
            _ => return None,
        };
        Some(Mistake::new("", advice))
    }

    /// What is wrong with a call for `all_subsets` or `best_load`.
    fn misuse_of_items(self, caller: &Call, call: &Call) -> Option<&'static str> {
        let taken = difference(&caller.moves, &call.moves).0;
        let has_more = |items: &[Move]| !difference(&caller.others[0], items).0.is_empty();
        let left = call.others.first().map_or(&[][..], Vec::as_slice);
        let limits = (self == BestLoad)
            .then(|| [caller, call].map(|it| it.others.get(1).map(|limit| limit[0])));
        Some(match limits {
            _ if has_more(&taken) => {
                "it takes an item twice, or something that is not among its `items`"
            }
            _ if has_more(&[&taken, left].concat()) => {
                "an item that is taken is still among the `items` of the recursive call"
            }
            Some([Some(old), Some(new)]) if new < old && old - new == taken.iter().sum() => {
                "the item counts twice: it is in `load`, and is also taken off `limit`"
            }
            Some([Some(old), Some(new)]) if new > old || (new < old && !taken.is_empty()) => {
                "`limit` must stay the same in every call: it is `load` that grows"
            }
            Some([_, Some(limit)]) if call.moves.iter().sum::<Move>() > limit => {
                "the load is over the limit: an item must be taken only if it fits"
            }
            _ => return None,
        })
    }
}

impl Recursion for Search {
    fn run(&self, call: &Call, ear: Ear) -> (Answer, Vec<Move>) {
        let (search, first) = (*self, call.clone());
        let hear = move |signal: Signal<'_>| match signal {
            Signal::Call(_, state, others) => {
                let data = if search.gathers() { others.get(1).copied() } else { Some(state) };
                ear(Heard::Call(data.map(|data| ptr::from_ref(data).addr()), &|| {
                    let others = Vec::from_iter(others.iter().map(|other| format!("{other:?}")));
                    search.heard(&format!("{state:?}"), &others, &first)
                }));
            }
            Signal::Question(queens, column) => ear(Heard::Question(None, &|| {
                let [moves, column] =
                    [queens, column].map(|it| numbers(&format!("{it:?}")).unwrap_or_default());
                Question { moves, made: column.first().copied().unwrap_or(0), answer: None }
            })),
            Signal::Return => ear(Heard::Return),
            Signal::Result(..) => {}
        };
        probe::overhear(hear, || self.make(call)).0
    }

    fn is_goal(&self, Call { moves, others }: &Call) -> bool {
        if self.has_items() { others[0].is_empty() } else { moves.len() == others[0][0] }
    }

    fn next(&self, call: &Call) -> Vec<Call> {
        let (first, mut others) = (call.others[0][0], call.others.clone());
        let moves: Vec<Option<Move>> = match self {
            Words => vec![Some('a' as Move), Some('b' as Move)],
            Subsets | BestLoad => vec![Some(others[0].remove(0)), None],
            Permutations => (0..first).filter(|k| !call.moves.contains(k)).map(Some).collect(),
            _ => (0..first).filter(|&k| attacker(&call.moves, k).is_none()).map(Some).collect(),
        };
        let fits =
            |moves: &Vec<Move>| *self != BestLoad || moves.iter().sum::<Move>() <= others[1][0];
        let states = moves.iter().map(|made| [&call.moves, made.as_slice()].concat());
        states.filter(fits).map(|moves| Call { moves, others: others.clone() }).collect()
    }

    fn objection(&self, caller: &Call, call: &Call) -> Option<Mistake> {
        let advice = match call.others.first() {
            _ if self.has_items() => self.misuse_of_items(caller, call)?,
            Some(size) if *size != caller.others[0] && *self == Words => {
                "`length` must stay the same in every call: it is `word` that grows"
            }
            Some(size) if *size != caller.others[0] => {
                "`n` must stay the same in every call: it is the vector that grows"
            }
            _ if !call.moves.starts_with(&caller.moves) => {
                "the moves that came with the call must stay first, in their order"
            }
            _ => {
                let refusal = |index| self.refusal(&call.moves, index, caller.others[0][0]);
                return (0..call.moves.len()).find_map(refusal);
            }
        };
        Some(Mistake::new("", advice))
    }

    fn show(&self, call: &Call, _: &Call) -> String {
        let (name, moves) = (self.name(), self.show_moves(&call.moves, call));
        let (first, second) = (&call.others[0], &call.others[1]);
        match self {
            Words | Permutations => format!(r"{name}({}, {moves}, found)", first[0]),
            Subsets => format!(r"{name}({first:?}, {moves}, found)"),
            CountQueens | FindQueens => format!("{name}({}, {moves})", first[0]),
            BestLoad => format!("{name}({first:?}, {}, {moves})", second[0]),
        }
    }

    fn show_moves(&self, moves: &[Move], _: &Call) -> String {
        format!("[{}]", Vec::from_iter(moves.iter().map(|&made| self.show_move(made))).join(", "))
    }

    fn show_move(&self, made: Move) -> String {
        if *self == Words { format!("{:?}", letter(made)) } else { made.to_string() }
    }

    fn is_ordered(&self) -> bool {
        !self.has_items()
    }

    fn misuse(&self, call: &Call, Question { moves, made, .. }: &Question) -> Option<Mistake> {
        let advice =
            "`is_safe` is asked after the `push`, so the new queen attacks itself: ask before";
        let is_pushed = moves.split_last() == Some((made, &call.moves));
        is_pushed.then(|| Mistake::new(format!("It asks is_safe({moves:?}, {made})."), advice))
    }

    fn reword(&self, fault: Fault, _: &Call) -> Option<&'static str> {
        Some(match fault {
            Fault::NotUndone => {
                "a move is still in the vector: each `push` needs one `pop`, before the next move and before returning"
            }
            Fault::Lost => {
                "the vector must keep what it held when the call began: a call may take out only what it has put in"
            }
            Fault::GoalMissed if self.gathers() => {
                "the vector is a complete solution, so this call must add it to `found` once, and nothing else"
            }
            Fault::GoalMissed if *self == BestLoad => {
                "no item is left, so this call must return the weight of `load`"
            }
            _ => return None,
        })
    }
}
