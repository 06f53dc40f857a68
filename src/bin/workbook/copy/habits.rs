//! Habits of C, OCaml and Python that the compiler misreads, and where the book shows Rust's way.

use crate::source::code_of;
use backtracking::support::language::{tr, translated};

/// What to tell a student whose `line` does not compile, if it shows such a habit.
pub fn pointer(line: &str) -> Option<String> {
    let (basics, ranges) = (translated("Variables and functions"), translated("Ranges"));
    // The signs of a habit, what Rust writes instead, and the section of the Rust page.
    // In a sign, `…` stands for any code and `$` for the end of the line.
    let habits: [(&[&str], &str, &str); 11] = [
        (&["for (…;…;", "for … to", "for … downto", "in range("], "for i in 0..n { … }", ranges),
        (&["if … in"], "v.contains(&x)", "Vec"),
        (&["NULL", "is None", "is not None"], "answer.is_none()", "Option"),
        (&["if … then", "if …: $", "else: $", "elif"], "if a { … } else if b { … }", basics),
        (&["for …: $"], "for &x in v.iter() { … }", "Vec"),
        (&["int … =", "= ref", ":=", "let … in $"], "let mut total = 0; total += 1;", basics),
        (&[".(", "<-"], "v[i] = x;", "Vec"),
        (&["[:", ":]"], "&s[1..]", translated("Slices")),
        (&["abs("], "a.abs_diff(b)", "usize"),
        (&["match … with", "switch ("], "match x { 0 => …, _ => … }", "match"),
        (&["fun … ->", "lambda … :"], "|x| x + 1", translated("Closures")),
    ];
    let code = code_of(line) + " $";
    let shows = |sign: &&str| code.split(['{', '}']).any(|part| has_sign(part, sign));
    let (_, rust, section) = habits.into_iter().find(|(signs, ..)| signs.iter().any(shows))?;
    Some(tr!(
        "This looks like C, OCaml or Python. Rust writes: {rust}\n\
         See \"{section}\", on the Rust page at the end of exercises.md.",
        rust,
        section
    ))
}

/// Whether `code` has each piece of `sign`, in order.
fn has_sign(code: &str, sign: &str) -> bool {
    let after =
        |rest: String, piece: &str| Some(format!(" {}", rest.split_once(&spaced(piece))?.1));
    sign.split('…').try_fold(spaced(code), after).is_some()
}

/// `code` with one space around each token. A method keeps its dot, so `.then` is not `then`.
fn spaced(code: &str) -> String {
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let is_operator = |letter: char| "<>=-:.".contains(letter);
    let letters: Vec<char> = code.chars().collect();
    let tokens =
        letters.chunk_by(|&a, &b| is_word(a) && is_word(b) || is_operator(a) && is_operator(b));
    let tokens: Vec<String> =
        tokens.filter(|it| !it[0].is_whitespace()).map(String::from_iter).collect();
    format!(" {} ", tokens.join(" ")).replace(" . ", " .")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::Folder;

    #[test]
    fn each_habit_leads_to_a_section_of_the_rust_page() {
        let page = Folder::Embedded.read("rust.md").unwrap();
        for (line, section) in [
            ("for (int i = 0; i < n; i++) {", "Ranges"),
            ("for(k=0;k<9;k++){", "Ranges"),
            ("for i = 0 to n - 1 do", "Ranges"),
            ("for i in range(n):", "Ranges"),
            ("for x in queens:", "Vec"),
            ("if k not in order {", "Vec"),
            ("if cell is None:", "Option"),
            ("if a = b then 1 else 0", "Variables and functions"),
            ("if word.len() == length: // the goal", "Variables and functions"),
            ("int count = 0;", "Variables and functions"),
            ("let count = ref 0 in", "Variables and functions"),
            ("g.(i).(j) <- 0;", "Vec"),
            ("all_subsets(items[1:], chosen, found);", "Slices"),
            ("if abs(c - column) == row - r {", "usize"),
            ("match suivant g i j with", "match"),
            ("v.iter().all(fun x -> x > 0)", "Closures"),
        ] {
            let told = pointer(line).unwrap_or_default();
            assert!(told.contains(&format!("\"{section}\"")), "{line}: {told}");
            assert!(page.contains(&format!("### {section}")), "{section}");
        }
    }

    #[test]
    fn no_line_of_our_own_lessons_is_taken_for_another_language() {
        let course = crate::course::Course::embedded();
        let lessons = course.known.iter().flat_map(|chapter| &chapter.files);
        let mut lines = 0;
        for file in lessons.filter(|file| !file.exercises().is_empty()) {
            for line in file.text.lines() {
                assert_eq!(pointer(line), None, "{line}");
                lines += 1;
            }
        }
        assert!(lines > 1000);
        for line in ["for (i, x) in v { a = 1; b = 2; }", "if a < -1 && (b).then(f).is_some() {"] {
            assert_eq!(pointer(line), None, "{line}");
        }
    }
}
