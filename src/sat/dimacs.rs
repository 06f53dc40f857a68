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
/// A line `%` may end the formula, and one `0` too many is let pass, as in SATLIB's files. The
/// header's counts must be right, so that a file cut short is never taken for an easier one.
pub fn read(source: impl Read) -> Result<Formula, Error> {
    read_with_directives(source).map(|(formula, _)| formula)
}

/// [`read`], and what the file says to a model counter.
#[doc(hidden)]
pub fn read_with_directives(source: impl Read) -> Result<(Formula, Directives), Error> {
    let mut lines = Lines::new(source, LONGEST_LINE);
    let (mut reader, mut directives) = (None::<Reader>, Directives::default());
    let mut has_ended = false;
    while let Some(Line { number, text, .. }) = lines.next_line()? {
        let text = text.trim();
        has_ended |= text == "%" && reader.is_some();
        directives.note(text, number);
        let outcome = match (text.bytes().next(), &mut reader) {
            (None | Some(b'c'), _) => Ok(()),
            _ if has_ended && ["%", "0"].contains(&text) => Ok(()),
            _ if has_ended => {
                Err(format!("{} comes after the `%` that ends the formula", quote(text)))
            }
            (Some(b'p'), Some(_)) => Err("a second header: a file holds one formula".into()),
            (_, Some(reader)) => reader.read_clauses(text, number),
            (_, None) => Reader::from_header(text).map(|new| reader = Some(new)),
        };
        outcome.map_err(|cause| Error::at(number, cause))?;
    }
    let no_header = || Error::whole(format!("no header {HEADER}: there is no formula"));
    Ok((reader.ok_or_else(no_header)?.finish()?, directives))
}

/// The comments that speak to a model counter. To a solver they mean nothing, even if faulty.
#[doc(hidden)]
#[derive(Default)]
pub struct Directives {
    /// The variables that each line `c ind` or `c p show` lists, and the number of that line.
    lists: Vec<(String, u64)>,
    weight_line: Option<u64>,
}

impl Directives {
    fn note(&mut self, text: &str, line: u64) {
        let Some(words) = text.strip_prefix('c').map(str::split_whitespace) else { return };
        let list = |skipped| words.clone().skip(skipped).flat_map(|word| [word, " "]).collect();
        match words.clone().take(2).collect::<Vec<_>>()[..] {
            // Not `c ind is short for independent`.
            ["ind", first] if !first.starts_with(char::is_alphabetic) => {
                self.lists.push((list(1), line))
            }
            ["p", "show"] => self.lists.push((list(2), line)),
            ["p", "weight"] => _ = self.weight_line.get_or_insert(line),
            _ => {}
        }
    }

    /// For each variable, whether it is listed, if any line lists some.
    pub fn projection(&self, variables: usize) -> Result<Option<Vec<bool>>, Error> {
        if let Some(line) = self.weight_line {
            return Err(Error::at(line, "`c p weight`: a weighted count is not supported"));
        }
        let mut shown = vec![false; variables];
        for (list, line) in &self.lists {
            let in_list = |cause| Error::at(*line, format!("in the projection, {cause}"));
            for word in list.split_whitespace() {
                if let Some(literal) = read_literal(word, variables).map_err(in_list)? {
                    shown[literal.variable()] = true;
                }
            }
        }
        Ok((!self.lists.is_empty()).then_some(shown))
    }
}

const HEADER: &str = "`p cnf VARIABLES CLAUSES`";

/// A formula whose header is read.
struct Reader {
    formula: Formula,
    promised: usize,
    /// The clause whose `0` is still to come, and its latest line.
    clause: Vec<Literal>,
    line: u64,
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
                None => self.formula.add(self.clause.drain(..)),
                Some(_) if self.formula.literals() + self.clause.len() == MAX_LITERALS => {
                    return Err(format!("over the limit of {MAX_LITERALS} literals"));
                }
                Some(literal) => self.clause.push(literal),
            }
        }
        self.line = line;
        Ok(())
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
