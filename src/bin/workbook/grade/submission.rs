//! A row of the marks, before marking: whose it is, and what they handed in.

use backtracking::support::language::tr;

use super::archive::{EntryKind, Node};
use super::class::{Search, is_ours};
use super::doubts::{self, Strays};
use super::handed_in::{HandedIn, code_name, is_sealed, seems_to_be_code};
use super::names::{less_its_number, plain};
use super::platform::{Label, Owner};
use super::roster::Person;
use super::unmarked::Unmarked;
use super::version::Versions;
use crate::answers::Answer;
use crate::reference::Reference;

/// A folder, an archive or a file that is someone's.
pub struct Entry {
    pub node: Node,
    /// From the folder to mark.
    pub path: String,
    /// Its name, without its extension.
    pub stem: String,
    pub label: Option<Label>,
    /// Those of the roster who have its name.
    pub people: Vec<Person>,
}

impl Entry {
    /// Whether a platform or the roster says whose it is.
    pub fn is_named(&self) -> bool {
        self.label.is_some() || !self.people.is_empty()
    }

    /// Whether it is neither a folder, nor an archive, nor code.
    pub fn is_a_document(&self) -> bool {
        let Node { name, kind, .. } = &self.node;
        *kind == EntryKind::File
            && !(self.node.is_archive() || is_sealed(name) || code_name(name).is_some())
            && !seems_to_be_code(&self.node).unwrap_or(true)
    }
}

/// The work of one student, or of one group.
pub struct Submission {
    /// Its name in every output, which no other submission has.
    pub student: String,
    /// Its name and its id, as a platform or the roster has them.
    pub owner: Owner,
    /// Those of the roster whose work it is.
    pub people: Vec<Person>,
    pub files: Result<HandedIn, Unmarked>,
    /// Why it is not known to be this student's, or the work that was set.
    pub doubt: Option<String>,
    /// The same, if the teacher can settle it by choosing a version.
    pub ambiguity: Option<String>,
    /// Whether the platform says that it came late.
    pub is_late: bool,
}

/// A row for each owner of these `entries`, and for each of the roster who has none, by name.
pub fn gathered(entries: Vec<Entry>, search: &Search) -> Vec<Submission> {
    let &Search { roster, roster_is_whole, reference, .. } = search;
    let mut owned: Vec<(Owner, Vec<Entry>)> = Vec::new();
    for entry in entries {
        let owner = match (&entry.label, &entry.people[..]) {
            (Some(label), _) => label.owner.clone(),
            (None, [person]) => person.owner(),
            _ => Owner { name: entry.stem.clone(), id: None, is_moodles: false },
        };
        // Work that came by mail joins what the same student sent to Moodle.
        let is_same = |known: &Owner| {
            *known == owner
                || (owner.id.is_some()
                    && known.id == owner.id
                    && entry.people.iter().any(|it| it.owns(known)))
        };
        match owned.iter_mut().find(|(known, _)| is_same(known)) {
            Some((_, theirs)) => theirs.push(entry),
            None => owned.push((owner, vec![entry])),
        }
    }
    let has_our_name = |entries: &[Entry]| {
        entries.iter().all(|it| !it.is_named() && is_ours(&it.node.name, reference))
    };
    let nameless = owned.iter().filter(|(_, entries)| has_our_name(entries)).count();
    let are_named = owned.iter().flat_map(|(_, entries)| entries).any(Entry::is_named);
    let unnamed = owned.iter().filter(|(_, entries)| !entries[0].is_named());
    let unnamed = Vec::from_iter(unnamed.map(|(owner, _)| less_its_number(&owner.name).to_owned()));
    let mut strays = Strays { documents: search.passed_over.clone(), ..Strays::default() };
    let mut class = Vec::new();
    for (owner, entries) in owned {
        let people = match &entries[0] {
            Entry { label: None, people, .. } => people.clone(),
            _ => people_of(&owner, roster),
        };
        let doubt = match &people[..] {
            [] if roster_is_whole => {
                Some(tr!("nobody on the roster has this name: add it there, or rename this"))
            }
            [one, _, ..] if one.group().is_empty() => Some(tr!(
                "it has the name or the id of several on the roster: rename this with its student's name and id"
            )),
            _ if nameless > 1 && has_our_name(&entries) => Some(tr!(
                "nothing says whose this file is: put it in a folder with its student's name"
            )),
            [] if unnamed.iter().filter(|it| *it == less_its_number(&owner.name)).count() > 1 => {
                Some(tr!(
                    "another has this name, but for a number: put them in one folder if they are one \
                 student's, or else rename them"
                ))
            }
            _ => None,
        };
        let paths = Vec::from_iter(entries.iter().map(|entry| entry.path.clone()));
        let is_nobodys = doubt.is_some() || (are_named && people.is_empty());
        let is_a_stray = is_nobodys && entries[0].label.is_none();
        let doubt = doubt.map(|doubt| format!("{}: {doubt}", paths.join(", ")));
        let mut row = Submission::new(owner, people, entries, doubt, reference);
        if is_a_stray {
            let sources = row.files.as_ref().map_or(&[][..], |files| &files.sources);
            let inside = Versions::new(sources, reference).origins();
            let names = paths.iter().map(String::as_str).chain(inside).flat_map(|it| it.split('/'));
            strays.work.extend(names.map(String::from));
            row.people.clear();
        }
        class.push(row);
    }
    for person in roster {
        if !class.iter().any(|submission| submission.people.contains(person)) {
            let row =
                Submission::new(person.owner(), vec![person.clone()], Vec::new(), None, reference);
            class.push(Submission { files: Err(Unmarked::Absent), is_late: false, ..row });
        }
    }
    doubts::raise(&mut class, &strays, are_named, reference);
    tell_namesakes_apart(&mut class);
    class.sort_by_cached_key(|submission| plain(&submission.student));
    class
}

/// Those of the `roster` whose work is what `owner` handed in. An id tells namesakes apart.
fn people_of(owner: &Owner, roster: &[Person]) -> Vec<Person> {
    let people: Vec<Person> = roster.iter().filter(|it| it.owns(owner)).cloned().collect();
    let has_both =
        |it: &&Person| it.on_moodle.is_none() && it.id == owner.id && it.has_the_name_of(owner);
    people.iter().find(has_both).cloned().map_or(people, |person| vec![person])
}

/// What `entries` hold, each under the name that its student gave it.
fn read(entries: &[&Entry]) -> Result<HandedIn, Unmarked> {
    let own_name = |Entry { node, label, .. }: &Entry| {
        let own = label.as_ref().map(|label| label.file.clone()).filter(|file| !file.is_empty());
        let is_all = node.is_folder() && entries.len() == 1 && node.name != "src";
        if is_all { String::new() } else { own.unwrap_or(node.name.clone()) }
    };
    // Two of one name must stay two, and the teacher must be able to choose one.
    let named = |entry: &&Entry| {
        let is_unique = entries.iter().filter(|it| own_name(it) == own_name(entry)).count() == 1;
        (if is_unique { own_name(entry) } else { entry.path.clone() }, entry.node.clone())
    };
    HandedIn::read(entries.iter().map(named).collect())
}

/// The last attempt among `entries`. If it has not even the blank of a function that an earlier one
/// answers, as when it only adds a report or what was forgotten, they all count as versions.
fn last_attempt(entries: &[Entry], reference: &Reference) -> Result<HandedIn, Unmarked> {
    let attempt = |entry: &Entry| entry.label.as_ref().map(|label| label.attempt.clone());
    let latest = entries.iter().filter(|entry| !entry.is_a_document()).filter_map(attempt).max();
    let is_latest = |entry: &&Entry| entry.label.is_none() || attempt(entry) >= latest;
    let all = read(&Vec::from_iter(entries))?;
    if entries.iter().all(|entry| is_latest(&entry)) {
        return Ok(all);
    }
    let last = read(&Vec::from_iter(entries.iter().filter(is_latest)))?;
    let [in_all, in_last] = [&all, &last].map(|files| Versions::new(&files.sources, reference).all);
    let is_kept =
        |old: &Answer| !old.is_written || in_last.iter().any(|it| it.function() == old.function());
    Ok(if in_all.iter().all(is_kept) { last } else { all })
}

fn tell_namesakes_apart(class: &mut [Submission]) {
    let names: Vec<String> = class.iter().map(|submission| plain(&submission.student)).collect();
    for (Submission { student, owner, .. }, name) in class.iter_mut().zip(&names) {
        if let Some(id) =
            owner.id.as_ref().filter(|_| names.iter().filter(|it| *it == name).count() > 1)
        {
            *student = format!("{student} ({id})");
        }
    }
}

impl Submission {
    fn new(
        owner: Owner,
        people: Vec<Person>,
        entries: Vec<Entry>,
        doubt: Option<String>,
        reference: &Reference,
    ) -> Self {
        let is_late = people.iter().any(Person::is_late)
            || entries.iter().any(|entry| entry.label.as_ref().is_some_and(|label| label.is_late));
        let files = last_attempt(&entries, reference);
        let student = match &people[..] {
            [person] if person.on_moodle.is_none() => person.name.clone(),
            _ => owner.name.clone(),
        };
        Self { student, owner, people, files, doubt, ambiguity: None, is_late }
    }

    pub fn is_absent(&self) -> bool {
        matches!(self.files, Err(Unmarked::Absent)) && self.ambiguity.is_none()
    }

    /// Whether the teacher may mean this row by `name`: its name, its id, or both as in `Name (12)`.
    pub fn answers_to(&self, name: &str) -> bool {
        let listed = self.people.iter().filter(|_| self.people.len() == 1).map(Person::owner);
        // A group's number may also be that of a participant, who is not in it.
        let is_a_group = self.people.iter().any(|person| !person.group().is_empty());
        let mut forms = vec![self.student.clone()];
        for Owner { name, id, .. } in listed.chain([self.owner.clone()]) {
            forms.extend(id.iter().map(|id| format!("{name} ({id})")));
            forms.extend(
                id.into_iter()
                    .filter(|_| !is_a_group)
                    .flat_map(|id| [format!("Participant {id}"), id]),
            );
            forms.push(name);
        }
        forms.iter().any(|form| plain(form) == plain(name))
    }
}
