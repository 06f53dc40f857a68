//! DIMACS, the text in which SAT solvers take a formula and give a model.
//!
//! ```
//! use backtracking::sat::{Formula, dimacs};
//!
//! let text = "c a comment\np cnf 3 2\n1 -2 0\n2 3 0\n";
//! let formula = dimacs::read(text.as_bytes())?;
//! assert_eq!(formula, Formula::from_numbers(&[&[1, -2], &[2, 3]]));
//! # Ok::<(), backtracking::input::Error>(())
//! ```

use std::io::{self, Read, Write};

use super::{Assignment, Formula, Literal, MAX_LITERALS, MAX_VARIABLES};
use crate::input::{Error, Line, Lines, quote};

/// A clause may name every variable, on one line.
#[doc(hidden)]
pub const LONGEST_LINE: usize = 10 * MAX_VARIABLES;

/// Reads a formula. A clause ends at its `0`, wherever the lines end, and a comment may follow it.
/// A line `%` ends the formula, and one `0` too many is let pass, as in SATLIB's files. The counts
/// of the header must be right, so that a file cut short is never taken for an easier one.
pub fn read(source: impl Read) -> Result<Formula, Error> {
    read_if(source, |_| Ok(()))
}

/// How large a formula will be at least, from its header and its clauses so far.
#[derive(Clone, Copy)]
#[doc(hidden)]
pub struct Forecast {
    pub variables: usize,
    pub literals: usize,
    /// The clauses of three literals or more.
    pub long_clauses: usize,
    /// The bytes that the clauses still to be read will take.
    pub unread_bytes: usize,
}

/// [`read`], which asks now and then whether to go on, so that a refusal comes early.
#[doc(hidden)]
pub fn read_if(
    source: impl Read,
    fits: impl Fn(Forecast) -> Result<(), String>,
) -> Result<Formula, Error> {
    const LITERALS_BETWEEN_QUESTIONS: usize = 1 << 18;
    let mut lines = Lines::new(source, LONGEST_LINE);
    let (mut reader, mut next_question) = (None::<Reader>, 0);
    while let Some(Line { number, text, .. }) = lines.next_line()? {
        let text = text.trim();
        let outcome = match (text.bytes().next(), &mut reader) {
            (None | Some(b'c'), _) => Ok(()),
            (Some(b'%'), Some(_)) if text == "%" => break,
            (Some(b'p'), Some(_)) => Err("a second header: a file holds one formula".into()),
            (_, Some(reader)) => reader.read_clauses(text, number),
            (_, None) => Reader::from_header(text).map(|new| reader = Some(new)),
        };
        outcome.map_err(|cause| Error::at(number, cause))?;
        if let Some(reader) = reader.as_ref().filter(|it| it.formula.literals() >= next_question) {
            fits(reader.forecast()).map_err(Error::whole)?;
            next_question = reader.formula.literals() + LITERALS_BETWEEN_QUESTIONS;
        }
    }
    let no_header = || Error::whole(format!("no header {HEADER}: there is no formula"));
    let reader = reader.ok_or_else(no_header)?;
    let size = reader.forecast();
    let formula = reader.finish()?;
    fits(size).map(|()| formula).map_err(Error::whole)
}

const HEADER: &str = "`p cnf VARIABLES CLAUSES`";

/// A formula whose header is read.
struct Reader {
    formula: Formula,
    promised: usize,
    /// The clause whose `0` is still to come, and its latest line.
    clause: Vec<Literal>,
    line: u64,
    long_clauses: usize,
    has_stray_zero: bool,
}

impl Reader {
    fn from_header(text: &str) -> Result<Self, String> {
        let words: Vec<&str> =
            text.split_whitespace().take_while(|&word| word != "c").take(5).collect();
        let ["p", "cnf", variables, clauses] = words[..] else {
            return Err(format!("expected the header {HEADER}, not {}", quote(text)));
        };
        let count = |word: &str, things: &str, limit: usize| {
            if !word.bytes().all(|byte| byte.is_ascii_digit()) {
                return Err(format!("{} is not a number of {things}", quote(word)));
            }
            let count = word.parse().ok().filter(|&count| count <= limit);
            count.ok_or_else(|| format!("{} {things} are over the limit of {limit}", quote(word)))
        };
        Ok(Self {
            formula: Formula::new(count(variables, "variables", MAX_VARIABLES)?),
            promised: count(clauses, "clauses", MAX_LITERALS)?,
            clause: Vec::new(),
            line: 0,
            long_clauses: 0,
            has_stray_zero: false,
        })
    }

    fn read_clauses(&mut self, text: &str, line: u64) -> Result<(), String> {
        for word in text.split_ascii_whitespace() {
            // Only after a whole clause, or else a slip such as `c3` would hide the clause's end.
            if word == "c" || (self.clause.is_empty() && word.starts_with('c')) {
                break;
            }
            if self.formula.clauses().len() == self.promised {
                if word == "0" && !std::mem::replace(&mut self.has_stray_zero, true) {
                    continue;
                }
                return Err(format!("more clauses than the header's {}", self.promised));
            }
            match read_literal(word, self.formula.variables())? {
                None => {
                    self.long_clauses += usize::from(self.clause.len() > 2);
                    self.formula.add(self.clause.drain(..));
                }
                Some(_) if self.formula.literals() + self.clause.len() == MAX_LITERALS => {
                    return Err(format!("over the limit of {MAX_LITERALS} literals"));
                }
                Some(literal) => self.clause.push(literal),
            }
        }
        self.line = line;
        Ok(())
    }

    /// Each clause to come is taken to have two literals: few formulas have fewer on average.
    fn forecast(&self) -> Forecast {
        let unread = self.promised - self.formula.clauses().len();
        Forecast {
            variables: self.formula.variables(),
            literals: self.formula.literals() + 2 * unread,
            long_clauses: self.long_clauses,
            unread_bytes: unread * (2 * size_of::<Literal>() + size_of::<u32>()),
        }
    }

    fn finish(mut self) -> Result<Formula, Error> {
        let (found, promised) = (self.formula.clauses().len(), self.promised);
        if !self.clause.is_empty() {
            return Err(Error::at(self.line, "the last clause does not end with 0"));
        }
        if found < promised {
            let cause = format!("the header says {promised} clauses, but there are {found}");
            return Err(Error::whole(cause));
        }
        self.formula.shrink_to_fit();
        Ok(self.formula)
    }
}

/// The literal that `word` spells, or `None` for the `0` that ends a list of them.
pub(crate) fn read_literal(word: &str, variables: usize) -> Result<Option<Literal>, String> {
    match word.parse::<i32>() {
        Ok(0) => Ok(None),
        Ok(number) if number.unsigned_abs() as usize <= variables => {
            Ok(Some(Literal::from_number(number)))
        }
        Ok(number) => Err(format!("literal {number} is past the header's {variables} variables")),
        Err(_) => Err(format!("{} is not a literal from -{variables} to {variables}", quote(word))),
    }
}

/// Writes a formula, a clause a line.
pub fn write(formula: &Formula, mut out: impl Write) -> io::Result<()> {
    writeln!(out, "p cnf {} {}", formula.variables(), formula.clauses().len())?;
    for clause in formula.clauses() {
        clause.iter().try_for_each(|literal| write!(out, "{literal} "))?;
        out.write_all(b"0\n")?;
    }
    Ok(())
}

/// Writes a model as the SAT competition asks: short lines that start with `v`, and a last `0`.
#[doc(hidden)]
pub fn write_model(model: &Assignment, mut out: impl Write) -> io::Result<()> {
    let mut line = String::from("v");
    for number in model.literals().map(Literal::number).chain([0]) {
        if line.len() > 68 {
            writeln!(out, "{line}")?;
            line.truncate(1);
        }
        line += &format!(" {number}");
    }
    writeln!(out, "{line}")
}
