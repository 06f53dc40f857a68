//! The commands that the docs show give the output that they show.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::common::{ADVICE, Scratch, binary, files_under, finish, sized, transcripts};

#[test]
fn each_command_prints_what_the_docs_say() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut pages = files_under(&root.join("docs"));
    pages.extend(files_under(&root.join("course")));
    pages.retain(|page| page.extension().is_some_and(|end| end == "md"));
    // A translation shows nearly the same commands again.
    pages.retain(|page| sized(!page.starts_with(root.join("course/languages")), true));
    pages.extend(["README.md", "exercises.md"].map(|name| root.join(name)));
    let path = format!("{}:{}", binary("queens").parent().unwrap().display(), env!("PATH"));
    let mut commands = 0;
    for page in pages {
        let folder = Scratch::new();
        for transcript in transcripts(&fs::read_to_string(&page).unwrap()) {
            // In the course, `cargo run` is the student's: the classroom's tests run those in a copy.
            let command = match transcript.command.strip_prefix("cargo run -q --bin ") {
                Some(_)
                    if page.ends_with("exercises.md") || page.starts_with(root.join("course")) =>
                {
                    continue;
                }
                Some(ours) => ours.replacen(" -- ", " ", 1),
                None => transcript.command.clone(),
            };
            let mut shell = Command::new("sh");
            shell
                .args(["-c", &format!("exec 2>&1 </dev/null; {command}")])
                .current_dir(&folder.0)
                .env("PATH", &path);
            transcript.assert_matches(&finish(&mut shell, b"").out.replace(ADVICE, ""));
            commands += 1;
        }
    }
    assert!(commands >= 10, "only {commands} commands were found");
}
