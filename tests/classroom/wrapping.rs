//! A class of known work, wrapped in a random mix of folders, archives, backups and stray files.

use backtracking::support::random::Random;

use crate::course::Course;
use crate::zip;

type Files = Vec<(String, Vec<u8>)>;

/// The functions that a student may write, and their points.
const FUNCTIONS: [(&str, u32); 3] = [("suivant", 6), ("valide", 8), ("afficheGrille", 4)];

pub struct Student {
    pub name: String,
    pub score: u32,
    /// A statement that each function of their latest version has, and no other.
    pub signature: String,
    /// Whether two versions of theirs differ, with nothing to say which counts.
    pub is_ambiguous: bool,
}

pub struct Wrapped {
    pub students: Vec<Student>,
    /// By their paths; all are under `path`, but for `roster.csv`.
    pub files: Files,
    pub path: &'static str,
    pub has_roster: bool,
    /// Whether nothing tells its students from groups of students.
    pub is_ambiguous: bool,
}

fn under(folder: &str, files: Files) -> Files {
    files.into_iter().map(|(name, bytes)| (format!("{folder}/{name}"), bytes)).collect()
}

fn file(name: &str, text: &str) -> Files {
    vec![(name.into(), text.into())]
}

fn zipped(name: &str, mut files: Files, random: &mut Random) -> Files {
    if random.below(3) == 0 {
        files.extend(file("__MACOSX/._sudoku.rs", "\0\x05"));
    }
    let mut bytes = Vec::new();
    zip::write(files, &mut bytes).unwrap();
    vec![(name.into(), bytes)]
}

fn lesson(course: &Course, functions: &[(&str, u32)], signature: &str) -> String {
    let written = |(name, _): &(&str, u32)| {
        course.exercise(name).unwrap().solution().replacen("{\n", &format!("{{\n{signature}\n"), 1)
            + "\n"
    };
    functions.iter().map(written).collect()
}

/// One version: a project, its `src`, or a loose file.
fn version(text: &str, random: &mut Random) -> Files {
    match random.below(4) {
        0 => [file("Cargo.toml", ""), file("src/tp/sudoku.rs", text)].concat(),
        1 => file("src/tp/sudoku.rs", text),
        2 => file("sudoku.rs", text),
        _ => file("mon tp (1).rs", text),
    }
}

/// What a student hands in, and whether it has several versions side by side.
fn work(course: &Course, student: &mut Student, random: &mut Random) -> (Files, bool) {
    let mut functions = FUNCTIONS;
    random.shuffle(&mut functions);
    let functions = &functions[..1 + random.below(3)];
    student.score = functions.iter().map(|(_, points)| points).sum();
    let latest = lesson(course, functions, &student.signature);
    let (earlier, other) = (
        lesson(course, &functions[..1], &student.signature),
        lesson(course, functions, "let _ = 0;"),
    );
    let mut names = ["old", "final", "a", "tp version 2"];
    random.shuffle(&mut names);
    let backup = random.below(7);
    let mut files = match backup {
        0 => [file("src/tp/sudoku.rs", &latest), file("src_old/tp/sudoku.rs", &other)].concat(),
        1 => [file("src/tp/sudoku.rs", &latest), file("src/tp/sudoku_old.rs", &other)].concat(),
        2 | 3 => {
            student.is_ambiguous = backup == 3;
            let rival = version(if backup == 3 { &other } else { &earlier }, random);
            [under(names[0], version(&latest, random)), under(names[1], rival)].concat()
        }
        _ => version(&latest, random),
    };
    for layer in 0..random.below(3) {
        files = match random.below(3) {
            0 => zipped(&format!("rendu{layer}.zip"), files, random),
            1 => under("tp", files),
            _ => [files, file(&format!("rapport{layer}.pdf"), "%PDF")].concat(),
        };
    }
    (files, [2, 3].contains(&backup))
}

pub fn class(course: &Course, seed: u64) -> Wrapped {
    let random = &mut Random::new(seed);
    let (platform, has_groups) = (random.below(6), random.below(4) == 0);
    let has_roster = platform == 3;
    let (mut students, mut files, mut all_have_several) = (Vec::new(), Files::new(), true);
    for number in 0..4 + random.below(2) {
        let name = format!("student{}", (b'a' + number as u8) as char);
        let signature = format!("let _ = {};", 1001 + number);
        let mut student = Student { name: name.clone(), score: 0, signature, is_ambiguous: false };
        let (work, has_several) = work(course, &mut student, random);
        let entry = match platform {
            0 => under(&format!("{name}_{number}_assignsubmission_file"), work),
            1 => zipped(&format!("{name}_31{number}_2077{number}_tp-1.zip"), work, random),
            2 => zipped(&format!("TP_21_{name}_attempt_2026-10-05-10-00-00_tp.zip"), work, random),
            _ if random.below(2) == 0 => zipped(&format!("{name}.zip"), work, random),
            _ => under(&name, work),
        };
        files.extend(if has_groups {
            under(&format!("Group {}", number % 2), entry)
        } else {
            entry
        });
        all_have_several &= has_several;
        students.push(student);
    }
    files.extend(
        ["notes.txt", "sujet.pdf"].iter().take(random.below(3)).flat_map(|it| file(it, "")),
    );
    let wrapper = random.below(5);
    let (path, mut files) = match wrapper {
        0 => ("class.zip", zipped("class.zip", files, random)),
        1 => ("class.zip", zipped("class.zip", under("rendus", files), random)),
        2 => ("class", under("class/rendus", files)),
        _ => ("class", under("class", files)),
    };
    let roster: String = students.iter().map(|student| format!("{}\n", student.name)).collect();
    files.extend(file("roster.csv", &format!("name\n{roster}")));
    let is_ambiguous = platform > 3 && (has_groups || wrapper == 2 || all_have_several);
    Wrapped { students, files, path, has_roster, is_ambiguous }
}
