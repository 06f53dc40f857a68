//! Students' names, as Moodle writes them in a download and as people type them.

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
    const DROPPED: &str = "&<>\"`|'’:\\/";
    const ACCENTED: &str = "àáâãäåçèéêëìíîïñòóôõöùúûüýÿøłšžčćğş";
    const BARE: &str = "aaaaaaceeeeiiiinooooouuuuyyolszccgs";
    let bare = |letter| ACCENTED.chars().zip(BARE.chars()).find(|pair| pair.0 == letter);
    // `&` reaches the cleaning as `&amp;`.
    let name: String = (name.to_lowercase().replace("amp;", "").replace('_', " ").chars())
        .filter(|&letter| !DROPPED.contains(letter) && !('\u{300}'..='\u{36f}').contains(&letter))
        .map(|letter| bare(letter).map_or(letter, |pair| pair.1))
        .collect();
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// `name` without the ` (1)` that a browser adds to a file that it downloads again.
pub fn less_its_number(name: &str) -> &str {
    let cut = name.strip_suffix(')').and_then(|it| it.rsplit_once(" ("));
    cut.filter(|(_, number)| number.len() == 1).map_or(name, |(first, _)| first)
}

/// The words of a name, in any order and any spelling.
pub fn words(name: &str) -> Vec<String> {
    let name = plain(name);
    let words = name.split([' ', ',', '-', '.', '(', ')']).filter(|word| !word.is_empty());
    let mut words = Vec::from_iter(words.map(String::from));
    words.sort();
    words
}

/// Whether the `name` of a file has this `part` of a person's. An initial tells nothing, and a short
/// part is in many words by chance, so it must stand alone.
pub fn holds(name: &str, part: &str) -> bool {
    let has_it = |word: &String| if part.len() > 3 { word.contains(part) } else { word == part };
    part.len() > 1 && words(name).iter().any(has_it)
}

/// Whether `name` has two words in a row that start with a capital and go on in lower case.
pub fn looks_like_a_persons(name: &str) -> bool {
    let is_a_part = |word: &str| {
        word.starts_with(char::is_uppercase) && word.chars().skip(1).all(char::is_lowercase)
    };
    let parts = Vec::from_iter(name.split([' ', '_', '-', '.']).map(is_a_part));
    parts.windows(2).any(|two| two == [true; 2])
}
