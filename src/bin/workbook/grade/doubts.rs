//! Rows that may hold someone else's work, or whose own may lie elsewhere.
//!
//! Say that `Student A/` holds a folder `Student B/`. It may be misfiled, borrowed, or the work of a
//! pair. Only the teacher can tell, so the rows concerned wait for a `version`.

use std::collections::BTreeSet;

use backtracking::support::language::tr;

use super::names::holds;
use super::roster::Person;
use super::submission::Submission;
use super::version::Versions;
use crate::reference::Reference;

/// Something that was handed in, and that is nobody's.
pub enum Stray {
    /// The name of a file or a folder with code.
    Work(String),
    /// The name of a loose document.
    Document(String),
}

/// Sets the `ambiguity` of the rows of `class`. `are_named` tells whether a platform or the roster
/// has named any.
pub fn raise(class: &mut [Submission], strays: &[Stray], are_named: bool, reference: &Reference) {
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
    /// Whose it is.
    people: Vec<Person>,
    /// The projects and the loose files that hold its answers, and the folders around those.
    names: BTreeSet<&'a str>,
}

impl<'a> Row<'a> {
    fn new((row, versions): (&Submission, &Versions<'a>)) -> Self {
        // With no roster, an entry's name is taken for a person's, unless it is one word, as `old` is.
        let by_its_name = Person { name: row.owner.name.clone(), ..Person::default() };
        let is_a_name =
            row.people.is_empty() && row.doubt.is_none() && by_its_name.is_a_full_name();
        let people = if is_a_name { vec![by_its_name] } else { row.people.clone() };
        let names = versions.origins().into_iter().flat_map(|path| path.split_terminator('/'));
        Self { people, names: names.collect() }
    }

    fn is_mentioned_in(&self, name: &str) -> bool {
        self.people.iter().any(|person| person.is_mentioned_in(name))
    }

    /// The doubt, if it holds work under the name of another of the `class`.
    fn anothers_work(&self, class: &[Self]) -> Option<String> {
        let is_anothers = |name: &&&str| {
            !self.is_mentioned_in(name) && class.iter().any(|other| other.is_mentioned_in(name))
        };
        Some(tr!(
            "{name} may be another student's: move it out, or write the version that counts in a \
             column `version` of --adjust",
            name = self.names.iter().find(is_anothers)?
        ))
    }

    /// The doubt, if its name is on stray work; or on anything at all, when it has no work itself.
    fn work_elsewhere(&self, class: &[Self], strays: &[Stray]) -> Option<String> {
        let others = || class.iter().filter(|other| !std::ptr::eq(*other, self));
        let has_its_own = |part: &String| {
            others().flat_map(|other| &other.people).all(|other| !other.parts().contains(part))
        };
        let parts = || self.people.iter().flat_map(Person::parts);
        let stray = strays.iter().find_map(|stray| match stray {
            // `adupont_v2.zip` has only a part of a name, which tells if nobody else has it.
            Stray::Work(name) => (self.is_mentioned_in(name)
                || parts().any(|part| holds(name, &part) && has_its_own(&part)))
            .then_some(&name[..]),
            Stray::Document(name) => {
                (self.names.is_empty() && self.is_mentioned_in(name)).then_some(&name[..])
            }
        });
        let in_another_row = || {
            let is_a_namesake =
                |other: &Self| other.people.iter().any(|it| self.is_mentioned_in(&it.name));
            let mut names = others().filter(|it| !is_a_namesake(it)).flat_map(|it| &it.names);
            names.find(|name| self.is_mentioned_in(name)).copied()
        };
        let path = stray.or_else(|| self.names.is_empty().then(in_another_row)?)?;
        Some(tr!("{path} may be theirs: if so, put it in a folder of their name", path))
    }
}
