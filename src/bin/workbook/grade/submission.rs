//! A row of the marks, before marking: whose it is, and what they handed in.

use backtracking::support::language::tr;

use super::archive::{EntryKind, Node};
use super::class::is_ours;
use super::handed_in::{HandedIn, code_name, is_sealed};
use super::names::plain;
use super::platform::{Label, Owner};
use super::roster::Person;
use super::unmarked::Unmarked;
use super::version::Versions;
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
    /// Whether nothing says that it is one student's, rather than a folder of several.
    pub may_be_a_group: bool,
    /// Whether the platform says that it came late.
    pub is_late: bool,
}

/// A row for each owner of these `entries`, and for each of the `roster` who has none, by name.
pub fn gathered(
    entries: Vec<Entry>,
    roster: &[Person],
    roster_is_whole: bool,
    reference: &Reference,
) -> Vec<Submission> {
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
    let (mut class, mut strays) = (Vec::new(), Vec::new());
    for (owner, entries) in owned {
        let people = match &entries[0] {
            Entry { label: None, people, .. } => people.clone(),
            _ => people_of(&owner, roster),
        };
        let doubt = match &people[..] {
            [] if roster_is_whole => {
                Some(tr!("nobody on the roster has this name: add it there, or rename this"))
            }
            [one, _, ..] if one.group().is_empty() => {
                Some(tr!("several on the roster have this name: rename this with its student's id"))
            }
            _ if nameless > 1 && has_our_name(&entries) => Some(tr!(
                "nothing says whose this file is: put it in a folder with its student's name"
            )),
            _ => None,
        };
        let paths = Vec::from_iter(entries.iter().map(|entry| entry.path.clone()));
        let is_a_stray = doubt.is_some() && entries[0].label.is_none();
        let doubt = doubt.map(|doubt| format!("{}: {doubt}", paths.join(", ")));
        let mut row = Submission::new(owner, people, entries, doubt);
        if is_a_stray {
            let inside = row.files.iter().flat_map(|files| &files.sources);
            let inside = inside.map(|source| source.name.as_str());
            let names = paths.iter().map(String::as_str).chain(inside).flat_map(|it| it.split('/'));
            strays.extend(names.map(String::from));
            row.people.clear();
        }
        class.push(row);
    }
    if !are_named {
        hold_what_may_be_groups(&mut class, reference);
    }
    for person in roster {
        if !class.iter().any(|submission| submission.people.contains(person)) {
            let row = Submission::new(person.owner(), vec![person.clone()], Vec::new(), None);
            class.push(Submission { files: Err(Unmarked::Absent), is_late: false, ..row });
        }
    }
    hold_who_may_own(&strays, &mut class);
    tell_namesakes_apart(&mut class);
    class.sort_by_cached_key(|submission| plain(&submission.student));
    class
}

/// Those of the `roster` whose work is what `owner` handed in. An id outweighs a name.
fn people_of(owner: &Owner, roster: &[Person]) -> Vec<Person> {
    let mut people: Vec<Person> = roster.iter().filter(|it| it.owns(owner)).cloned().collect();
    if people.iter().any(|person| person.on_moodle.is_none() && person.id == owner.id) {
        people.retain(|person| person.id == owner.id);
    }
    people
}

/// Work that is nobody's may be a later version of someone's, whose mark is then not known either.
/// The `strays` are the names of its files and folders.
fn hold_who_may_own(strays: &[String], class: &mut [Submission]) {
    for row in class.iter_mut().filter(|row| row.doubt.is_none()) {
        let is_theirs = |name: &str| row.people.iter().any(|person| person.is_mentioned_in(name));
        if let Some(path) = strays.iter().find(|name| is_theirs(name)) {
            let why = tr!("{path} may be theirs: if so, move it to a folder of their name", path);
            row.files = Err(Unmarked::Held(why));
        }
    }
}

/// `Group 1/` and `Group 2/` may each hold several students' work, and so look like students with
/// two versions. If every entry holds several, and one has three or two that differ, none is marked.
fn hold_what_may_be_groups(class: &mut [Submission], reference: &Reference) {
    let files = class.iter().filter_map(|submission| submission.files.as_ref().ok());
    let mut versions = Vec::from_iter(files.map(|files| Versions::new(&files.sources, reference)));
    versions.retain(|versions| !versions.all.is_empty());
    if versions.iter().all(Versions::share_a_lesson)
        && versions.iter().any(|it| it.origins().len() > 2 || it.counted(None).is_err())
    {
        class.iter_mut().for_each(|submission| submission.may_be_a_group = true);
    }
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
        mut entries: Vec<Entry>,
        doubt: Option<String>,
    ) -> Self {
        let attempt = |entry: &Entry| entry.label.as_ref().map(|label| label.attempt.clone());
        // An attempt that only adds a report does not take the code back.
        let last = entries.iter().filter(|entry| !entry.is_a_document()).filter_map(attempt).max();
        entries.retain(|entry| entry.label.is_none() || attempt(entry) >= last);
        let is_late = people.iter().any(Person::is_late)
            || entries.iter().any(|entry| entry.label.as_ref().is_some_and(|label| label.is_late));
        let own_name = |Entry { node, label, .. }: &Entry| {
            let own =
                label.as_ref().map(|label| label.file.clone()).filter(|file| !file.is_empty());
            let is_all = node.is_folder() && entries.len() == 1 && node.name != "src";
            if is_all { String::new() } else { own.unwrap_or(node.name.clone()) }
        };
        // Two of one name must stay two, and the teacher must be able to choose one.
        let named = |entry: &Entry| {
            let is_unique =
                entries.iter().filter(|it| own_name(it) == own_name(entry)).count() == 1;
            (if is_unique { own_name(entry) } else { entry.path.clone() }, entry.node.clone())
        };
        let files = HandedIn::read(entries.iter().map(named).collect());
        let student = match &people[..] {
            [person] if person.on_moodle.is_none() => person.name.clone(),
            _ => owner.name.clone(),
        };
        Self { student, owner, people, files, doubt, may_be_a_group: false, is_late }
    }

    pub fn is_absent(&self) -> bool {
        matches!(self.files, Err(Unmarked::Absent))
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
