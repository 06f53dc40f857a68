//! Rows that may hold someone else's work, or whose own may lie elsewhere.
//!
//! Say that `Student A/` holds a folder `Student B/`. It may be misfiled, borrowed, or the work of a
//! pair. Only the teacher can tell, so the rows concerned wait for a `version`.

use std::collections::BTreeSet;

use backtracking::input::quote;
use backtracking::support::language::tr;

use super::names::{holds, looks_like_a_persons};
use super::roster::Person;
use super::submission::Submission;
use super::version::Versions;
use crate::reference::Reference;

/// The names of what was handed in, and is nobody's.
#[derive(Default)]
pub struct Strays {
    /// Files and folders with code.
    pub work: Vec<String>,
    pub documents: Vec<String>,
}

/// Sets the `ambiguity` of the rows of `class`. `are_named` tells whether a platform or the roster
/// has named any.
pub fn raise(class: &mut [Submission], strays: &Strays, are_named: bool, reference: &Reference) {
    let sources = class.iter().map(|row| row.files.as_ref().map_or(&[][..], |it| &it.sources));
    let versions = Vec::from_iter(sources.map(|sources| Versions::new(sources, reference)));
    let rows = Vec::from_iter(class.iter().zip(&versions).map(Row::new));
    let may_be_groups = !are_named && may_be_groups(&versions);
    let ambiguity = |(row, versions): (&Row, &Versions)| {
        let as_a_group = || {
            tr!(
                "it holds several works ({works}), as every entry does. If they are several students', \
                 mark this folder itself, or give --roster. If not, write the one that counts in a \
                 column `version` of --adjust",
                works = Vec::from_iter(versions.origins()).join(", ")
            )
        };
        let by_name = || row.anothers_work(&rows).or_else(|| row.work_elsewhere(&rows, strays));
        may_be_groups.then(as_a_group).or_else(by_name)
    };
    let ambiguities = Vec::from_iter(rows.iter().zip(&versions).map(ambiguity));
    class.iter_mut().zip(ambiguities).for_each(|(row, ambiguity)| row.ambiguity = ambiguity);
}

/// `Group 1/` and `Group 2/` may each hold several students' work, and so look like students with
/// two versions. That is so if every entry holds several, and one has three or two that differ.
fn may_be_groups(class: &[Versions]) -> bool {
    let answering = || class.iter().filter(|versions| !versions.all.is_empty());
    answering().all(Versions::share_a_lesson)
        && answering().any(|it| it.origins().len() > 2 || it.counted(None).is_err())
}

/// The names in a row.
struct Row<'a> {
    /// Its name in the outputs, and whose it is.
    student: &'a str,
    people: Vec<Person>,
    /// The projects and the loose files that hold its answers.
    origins: BTreeSet<&'a str>,
    /// Whether it answers anything, unlike a hand-out that is untouched.
    has_work: bool,
    /// Where a partner's name may stand: the names of its files, its short documents, and the
    /// comments in its answers.
    credits: BTreeSet<&'a str>,
}

impl<'a> Row<'a> {
    fn new((row, versions): (&'a Submission, &Versions<'a>)) -> Self {
        // With no roster, an entry's name is taken for a person's, unless it is one word, as `old` is.
        let by_its_name = Person { name: row.owner.name.clone(), ..Person::default() };
        let is_a_name =
            row.people.is_empty() && row.doubt.is_none() && by_its_name.parts().len() > 1;
        let people = if is_a_name { vec![by_its_name] } else { row.people.clone() };
        let (origins, has_work) = (versions.origins(), versions.all.iter().any(|it| it.is_written));
        let lines = versions.all.iter().flat_map(|answer| answer.source.text.lines());
        let comments = lines.filter(|line| line.starts_with('/'));
        let files = row.files.iter().flat_map(|files| &files.others).map(String::as_str);
        let paths = files.chain(origins.clone()).flat_map(|path| path.split('/'));
        let signatures = row.files.iter().flat_map(|files| &files.signatures).map(String::as_str);
        let credits = paths.chain(comments).chain(signatures).collect();
        Self { student: &row.student, people, origins, has_work, credits }
    }

    fn is_mentioned_in(&self, name: &str) -> bool {
        self.people.iter().any(|person| person.is_mentioned_in(name))
    }

    /// The names of its folders and files of answers that do not mention it.
    fn other_names(&self) -> impl Iterator<Item = &'a str> {
        let names = self.origins.iter().flat_map(|path| path.split('/'));
        names.filter(|name| !self.is_mentioned_in(name))
    }

    /// The doubt, if it holds work under the name of another of the `class`; or several works, and
    /// one under what looks like the name of somebody who has no row.
    fn anothers_work(&self, class: &[Self]) -> Option<String> {
        let is_anothers = |name: &&str| {
            class.iter().any(|other| other.is_mentioned_in(name))
                || (self.origins.len() > 1 && looks_like_a_persons(name))
        };
        Some(tr!(
            "{name} may be another student's: move it out, or write the version that counts in a \
             column `version` of --adjust",
            name = self.other_names().find(is_anothers)?
        ))
    }

    /// The doubt, if its name is on stray work or on work in another's row; or anywhere at all,
    /// when it has no work itself.
    fn work_elsewhere(&self, class: &[Self], strays: &Strays) -> Option<String> {
        let others = || class.iter().filter(|other| !std::ptr::eq(*other, self));
        // `adupont_v2.zip` has only a part of a name, which tells if nobody else has that part.
        let is_theirs_alone =
            |part: &String| others().flat_map(|it| &it.people).all(|it| !it.parts().contains(part));
        let hints_at_them = |name: &&str| {
            let mut parts = self.people.iter().flat_map(Person::parts);
            self.is_mentioned_in(name)
                || parts.any(|part| holds(name, &part) && is_theirs_alone(&part))
        };
        let in_a_row = |other: &Self| {
            let is_a_namesake = other.people.iter().any(|it| self.is_mentioned_in(&it.name));
            let credits =
                other.credits.iter().copied().filter(|_| !self.has_work && !is_a_namesake);
            // With a hand-out of their own, it takes their whole name: comments are full of words.
            let credits = credits.filter(|it| {
                hints_at_them(it) && (self.origins.is_empty() || self.is_mentioned_in(it))
            });
            let name =
                other.other_names().filter(|it| self.is_mentioned_in(it)).chain(credits).next()?;
            Some(format!("{} ({})", quote(name), other.student))
        };
        let strays =
            strays.work.iter().chain(strays.documents.iter().filter(|_| self.origins.is_empty()));
        let stray = strays.map(String::as_str).find(hints_at_them).map(quote);
        Some(tr!(
            "their name or id is in {place}: if that work is theirs, put it in a folder of their name",
            place = stray.or_else(|| others().find_map(in_a_row))?
        ))
    }
}
