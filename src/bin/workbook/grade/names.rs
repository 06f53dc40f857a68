//! Students' names, as Moodle writes them in a download and as people type them.

/// Whose a folder or a file of Moodle's is: `Student A_123_assignsubmission_file`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Owner {
    /// A student's name, or a group's.
    pub name: String,
    /// A participant's number, or a group's: the two series overlap. The default group has none.
    pub number: Option<u64>,
}

const MARKER: &str = "_assignsubmission_";

impl Owner {
    /// `None` for a name that Moodle did not give.
    pub fn of(file: &str) -> Option<Self> {
        let (who, _) = file.split_once(MARKER)?;
        let numbered = who.rsplit_once('_').and_then(|(name, end)| Some((name, end.parse().ok()?)));
        Some(match numbered {
            Some((name, number)) => Self { name: name.into(), number: Some(number) },
            None => Self { name: who.into(), number: None },
        })
    }

    /// The folder whose files Moodle gives back to this owner. It takes the number from after the
    /// first underscore, so the name must have none.
    pub fn folder(&self) -> Option<String> {
        Some(format!("{}_{}{MARKER}file", file_name(&self.name).replace('_', " "), self.number?))
    }
}

/// The name that a student gave a file, without what Moodle put in front of it.
pub fn without_owner(file: &str) -> &str {
    file.split_once(&format!("{MARKER}file_")).map_or(file, |(_, own)| own)
}

/// A student's name, cut and cleaned so that any system takes it for a file.
pub fn file_name(student: &str) -> String {
    let safe = |letter: char| {
        let is_safe = letter.is_alphanumeric() || letter > '\u{a0}' || " -()".contains(letter);
        if is_safe { letter } else { '_' }
    };
    student.chars().take(60).map(safe).collect()
}

/// What two spellings of one name have in common. Moodle drops some signs from a file's name and
/// turns `_` into a space, and macOS writes an accent apart from its letter.
pub fn plain(name: &str) -> String {
    const DROPPED: &str = "&<>\"`|':\\/";
    const ACCENTED: &str = "àáâãäåçèéêëìíîïñòóôõöùúûüýÿ";
    const BARE: &str = "aaaaaaceeeeiiiinooooouuuuyy";
    let bare = |letter| ACCENTED.chars().zip(BARE.chars()).find(|pair| pair.0 == letter);
    // `&` reaches the cleaning as `&amp;`.
    let name: String = (name.to_lowercase().replace("amp;", "").replace('_', " ").chars())
        .filter(|&letter| !DROPPED.contains(letter) && !('\u{300}'..='\u{36f}').contains(&letter))
        .map(|letter| bare(letter).map_or(letter, |pair| pair.1))
        .collect();
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}
