//! Whose a file or a folder is, as the download of a platform says in its name.
//!
//! | platform | name |
//! |---|---|
//! | Moodle | `Student A_123_assignsubmission_file`, a folder or the start of a file's name |
//! | Canvas | `studenta_LATE_3143_207797_sudoku-1.rs` |
//! | Blackboard | `TP 21_studenta_attempt_2026-10-05-10-00-00_sudoku.rs` |
//! | VPL | a folder that holds one for each time that the student handed in |

use super::names::file_name;

const MOODLE: &str = "_assignsubmission_";
/// How Blackboard and VPL write a time, with a 0 for any digit.
const TIME: &str = "0000-00-00-00-00-00";

/// A student, or a group.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Owner {
    pub name: String,
    /// On Moodle a participant's number, or a group's: the two series overlap. Its default group
    /// has none.
    pub id: Option<String>,
    pub is_moodles: bool,
}

/// What a name says of a file.
pub struct Label {
    pub owner: Owner,
    /// The name that the student gave it; empty for a folder, or a receipt.
    pub file: String,
    /// When it was handed in, where a download holds every attempt.
    pub attempt: String,
    pub is_late: bool,
}

impl Owner {
    /// `None` for a name that Moodle did not give.
    pub fn of_moodle(file: &str) -> Option<Self> {
        let (who, _) = file.split_once(MOODLE)?;
        let numbered = who.rsplit_once('_').filter(|(_, id)| is_number(id));
        let (name, id) = numbered.map_or((who, None), |(name, id)| (name, Some(id.into())));
        Some(Self { name: name.into(), id, is_moodles: true })
    }

    /// The folder whose files Moodle gives back to this owner. It takes the number from after the
    /// first underscore, so the name must have none.
    pub fn folder(&self) -> Option<String> {
        let id = self.id.as_ref().filter(|_| self.is_moodles)?;
        Some(format!("{}_{id}{MOODLE}file", file_name(&self.name).replace('_', " ")))
    }
}

impl Label {
    /// That of the file or folder of this `name`, among its `siblings`, of which it is one.
    pub fn of(name: &str, siblings: &[&str]) -> Option<Self> {
        let moodle = || {
            let file = name.split_once(&format!("{MOODLE}file_")).map_or("", |(_, own)| own);
            Some(Self::new(Owner::of_moodle(name)?, file))
        };
        moodle().or_else(|| blackboard(name, siblings)).or_else(|| canvas(name, siblings))
    }

    pub fn new(owner: Owner, file: &str) -> Self {
        Self { owner, file: file.into(), attempt: String::new(), is_late: false }
    }
}

fn canvas(name: &str, siblings: &[&str]) -> Option<Label> {
    let (student, rest) = name.split_once('_')?;
    let on_time = rest.trim_start_matches("LATE_").trim_start_matches("late_");
    let (id, file_id, file) = match on_time.splitn(3, '_').collect::<Vec<_>>()[..] {
        [id, file_id, file] => (id, file_id, file),
        // What was typed in, or a link, has no number of its own.
        [id, "text.html" | "link.html"] if is_number(id) => {
            let owner = Owner { name: student.into(), id: Some(id.into()), is_moodles: false };
            return Some(Label::new(owner, ""));
        }
        _ => return None,
    };
    // Each file has a number of its own, which tells these from `tp_21_2026_NAME.zip`.
    let numbers = format!("_{id}_{file_id}_");
    let is_unique = siblings.iter().filter(|other| other.contains(&numbers)).count() == 1;
    if !(is_number(id) && is_number(file_id) && file_id.len() > 3 && is_unique) {
        return None;
    }
    // A file that is sent again gets a number before its extension.
    let (stem, extension) = file.rsplit_once('.')?;
    let stem = stem.rsplit_once('-').filter(|(_, end)| is_number(end)).map_or(stem, |cut| cut.0);
    let owner = Owner { name: student.into(), id: Some(id.into()), is_moodles: false };
    Some(Label { is_late: on_time != rest, ..Label::new(owner, &format!("{stem}.{extension}")) })
}

fn blackboard(name: &str, siblings: &[&str]) -> Option<Label> {
    fn cut(name: &str) -> Option<(&str, &str, &str)> {
        let (who, rest) = name.split_once("_attempt_").or(name.split_once("_tentative_"))?;
        let (time, file) = rest.split_at_checked(TIME.len()).filter(|(time, _)| is_time(time))?;
        Some((who, time, file.strip_prefix('_').unwrap_or("")))
    }
    let (who, time, file) = cut(name)?;
    // The title and the login may both hold a `_`. The title is what all the names start with.
    let is_title =
        |title: &&str| siblings.iter().filter_map(|it| cut(it)).all(|it| it.0.starts_with(title));
    let title = who.rmatch_indices('_').map(|(at, _)| &who[..=at]).find(is_title).unwrap_or("");
    let login = &who[title.len()..];
    let owner = Owner { name: login.into(), id: Some(login.into()), is_moodles: false };
    Some(Label { attempt: time.into(), ..Label::new(owner, file) })
}

/// Of what a student's folder from VPL holds, the last thing handed in. Each is named by its time,
/// and has VPL's own files beside it, under that name and `.ceg`.
pub fn latest_in_vpl<'a>(names: &[&'a str]) -> Option<&'a str> {
    let are_vpls = names.iter().all(|name| is_time(name.trim_end_matches(".ceg")));
    names.iter().copied().filter(|name| are_vpls && is_time(name)).max()
}

fn is_time(text: &str) -> bool {
    text.replace(|letter: char| letter.is_ascii_digit(), "0") == TIME
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
