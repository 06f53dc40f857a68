//! Who is in the class: the rows of `--roster`, or of a Moodle worksheet.

use backtracking::input::{Error, quote};

use super::csv::{Csv, Record};
use super::names::{less_its_number, plain, words};
use super::platform::Owner;
use super::worksheet::Worksheet;

const NAME: [&str; 5] = ["name", "nom", "student", "full name", "nom complet"];
const ID: [&str; 3] = ["id", "identifier", "identifiant"];
/// What Moodle calls a student when marking is anonymous.
const ANONYMOUS: &str = "participant";

/// One student.
#[derive(Clone, Default, PartialEq)]
pub struct Person {
    /// Empty when marking is anonymous.
    pub name: String,
    pub id: Option<String>,
    /// What only a worksheet says.
    pub on_moodle: Option<OnMoodle>,
}

#[derive(Clone, PartialEq)]
pub struct OnMoodle {
    /// Empty unless the work is done in groups.
    pub group: String,
    /// As in `Submitted for grading - 2 days late`.
    pub status: String,
}

/// The people in a file of either kind.
pub fn read(file: Csv) -> Result<Vec<Person>, Error> {
    if Worksheet::is_one(&file) {
        return Ok(Worksheet::of(file)?.rows.into_iter().map(|row| row.person).collect());
    }
    // With one column, any separator gives a header. So one that gives two is tried first.
    let has_name = |record: &Record| record.column(&NAME).is_some();
    let table = match file.table(|record| has_name(record) && record.fields.len() > 1)? {
        Some(table) => Some(table),
        None => file.table(has_name)?,
    };
    let table =
        table.ok_or_else(|| Error::whole("a roster needs a column `name`, and may have `id`"))?;
    let [name, id] = [&NAME[..], &ID].map(|names| table.header.column(names));
    let mut people: Vec<Person> = Vec::new();
    for row in table.rows {
        let id = Some(row.text(id).to_owned()).filter(|id| !id.is_empty());
        let person = Person { name: row.text(name).into(), id, on_moodle: None };
        let is_twin = |other: &Person| {
            other.id == person.id && (other.id.is_some() || other.name == person.name)
        };
        let cause =
            if row.fields.iter().skip(table.header.fields.len()).any(|it| !it.text.is_empty()) {
                "put quotes around a name that has a comma".into()
            } else if !person.name.contains(char::is_alphanumeric) {
                "this row has no name".into()
            } else if people.iter().any(is_twin) {
                format!(
                    "{} is there twice; give each student an `id` of their own",
                    quote(&person.name)
                )
            } else {
                people.push(person);
                continue;
            };
        return Err(Error::at(row.line, cause));
    }
    Ok(people)
}

/// Those of a worksheet, who are `on_moodle`, and those of the `roster` who are not.
pub fn merged(mut roster: Vec<Person>, on_moodle: Vec<Person>) -> Vec<Person> {
    roster.retain(|person| !on_moodle.iter().any(|it| it.is_named(&person.name) || it == person));
    [on_moodle, roster].concat()
}

/// Those of the `roster` whom a folder or a file of this `name` stands for. An exact name outweighs
/// a likeness.
pub fn named(roster: &[Person], name: &str) -> Vec<Person> {
    let first = less_its_number(name);
    let tests: [&dyn Fn(&&Person) -> bool; 3] =
        [&|it| it.name == name, &|it| it.is_named(name), &|it| it.is_named(first)];
    let mut found =
        tests.into_iter().map(|test| Vec::from_iter(roster.iter().filter(test).cloned()));
    found.find(|people| !people.is_empty()).unwrap_or_default()
}

impl Person {
    /// As a platform would name this person.
    pub fn owner(&self) -> Owner {
        let name = if self.name.is_empty() { "Participant" } else { &self.name };
        Owner { name: name.into(), id: self.id.clone(), is_moodles: self.on_moodle.is_some() }
    }

    /// Empty unless a worksheet puts them in one.
    pub fn group(&self) -> &str {
        self.on_moodle.as_ref().map_or("", |moodle| &moodle.group)
    }

    /// Whether a folder or a file of this name is theirs.
    pub fn is_named(&self, name: &str) -> bool {
        let with_the_id = format!("{} {}", self.name, self.id.as_deref().unwrap_or(""));
        self.id.as_deref() == Some(name)
            || (!self.name.is_empty()
                && [words(&self.name), words(&with_the_id)].contains(&words(name)))
    }

    /// The words of their name.
    pub fn parts(&self) -> Vec<String> {
        words(&self.name)
    }

    /// Their name as one word, starting from each of its parts: `studenta` and `astudent`.
    fn run_together(&self) -> Vec<String> {
        let name = plain(&self.name);
        let parts = Vec::from_iter(name.split([' ', ',', '-']).filter(|part| !part.is_empty()));
        (0..parts.len()).map(|first| [&parts[first..], &parts[..first]].concat().concat()).collect()
    }

    /// Whether this name of a folder or a file holds theirs or their id, as `Student A v2` does.
    pub fn is_mentioned_in(&self, name: &str) -> bool {
        let (theirs, all) = (self.parts(), words(name));
        let is_run_together =
            || self.run_together().iter().any(|form| plain(name).replace('-', "").contains(form));
        (!theirs.is_empty() && theirs.iter().all(|word| all.contains(word)))
            || (theirs.len() > 1 && is_run_together())
            || self.id.as_ref().is_some_and(|id| id.len() > 3 && all.contains(&plain(id)))
    }

    /// Whether a platform gives `owner` their name. Canvas writes it as one word.
    pub fn has_the_name_of(&self, owner: &Owner) -> bool {
        self.is_named(&owner.name)
            || self.run_together().contains(&plain(&owner.name).replace('-', ""))
    }

    /// Whether what `owner` handed in may be this student's work.
    pub fn owns(&self, owner: &Owner) -> bool {
        let (theirs, name) = (plain(&owner.name), plain(&self.name));
        let has_the_id = self.id.is_some() && owner.id == self.id;
        let shared = self.parts().iter().filter(|part| words(&theirs).contains(part)).count();
        // On Moodle a number alone never decides: group 7, participant 7 and the school's number 7
        // have nothing to do with one another. But it may order or shorten a name differently.
        let id_decides = |parts_alike: usize| {
            let is_anonymous = name.is_empty() || theirs == ANONYMOUS;
            has_the_id && (is_anonymous || !owner.is_moodles || shared >= parts_alike)
        };
        match self.on_moodle.as_ref().map(|moodle| plain(&moodle.group)) {
            None => self.has_the_name_of(owner) || id_decides(2),
            Some(group) if group.is_empty() => id_decides(1),
            Some(group) => {
                // Before Moodle 4.1, each member of a group had a folder: `Team 1-Student A_123_…`.
                let member = theirs.strip_prefix(&format!("{group}-")).unwrap_or(&theirs);
                theirs == group || (has_the_id && (member == name || member == ANONYMOUS))
            }
        }
    }

    /// Whether Moodle's status, in English or in French, has one of these words.
    fn status_has(&self, wanted: [&str; 2]) -> bool {
        let status = self.on_moodle.iter().flat_map(|moodle| words(&moodle.status));
        status.into_iter().any(|word| wanted.contains(&&word[..]))
    }

    /// Whether Moodle holds files of theirs that they have not submitted.
    pub fn has_a_draft(&self) -> bool {
        self.status_has(["draft", "brouillon"])
    }

    pub fn has_handed_in(&self) -> bool {
        let status = self.on_moodle.as_ref().map(|moodle| plain(&moodle.status));
        status.is_some_and(|it| it.starts_with("submitted") || it.starts_with("remis"))
    }

    pub fn is_late(&self) -> bool {
        self.has_handed_in() && self.status_has(["late", "retard"])
    }
}
