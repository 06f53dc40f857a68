//! Reading what one student handed in, through its folders and archives, into memory.

use std::io;

use backtracking::input::decoded;
use backtracking::support::language::tr;
use backtracking::support::scratch::Scratch;

use super::archive::{self, EntryKind, Node};
use super::platform::Owner;
use super::unmarked::Unmarked;
use crate::answers::Source;
use crate::course::Code;
use crate::layout::{OWN_COURSE, REPLAY};
use crate::text_files::{LARGEST_SOURCE, SOURCE_TOO_LARGE, source_text};

/// Nobody's answers: Cargo's builds, and what systems leave behind.
const PASSED_OVER: [&str; 5] = ["target", "build.rs", "__MACOSX", "Thumbs.db", "desktop.ini"];
const MOST_FILES: usize = 10_000;
/// A small archive can stand for far more text than the memory holds.
const MOST_TEXT: usize = 32 << 20;
const MOST_TEXTS: usize = 50;
/// Names are looked for in texts of up to so many bytes, and in so many lines in all.
const LONGEST_NOTE: u64 = 8 << 10;
const MOST_SIGNATURES: usize = 2000;
const MOST_ARCHIVES: usize = 20;
const DEEPEST_ARCHIVE: usize = 3;

/// What a folder holds, but for hidden files and what is passed over.
pub fn children(folder: &Node) -> io::Result<Vec<Node>> {
    let mut nodes = folder.children()?;
    nodes.retain(|Node { name, .. }| {
        // macOS writes a `._NAME` beside each file. A group may well be named `.rs`.
        let is_hidden =
            name.starts_with("._") || name.starts_with('.') && Owner::of_moodle(name).is_none();
        !is_hidden && !PASSED_OVER.contains(&&name[..])
    });
    Ok(nodes)
}

/// The name of a file of code, without the `.txt` that Notepad adds; `None` for any other name.
pub fn code_name(name: &str) -> Option<&str> {
    Some(name.trim_end_matches(".txt")).filter(|name| Code::of(name).is_some())
}

/// Whether this is an archive of a kind that we cannot open.
pub fn is_sealed(name: &str) -> bool {
    let ends = [".rar", ".7z", ".gz", ".xz", ".bz2", ".zst"];
    archive::stem(name).is_none() && ends.iter().any(|end| name.to_lowercase().ends_with(end))
}

/// Whether a `.txt`, or a file with no extension, is what a mail filter made a student rename; or
/// whether code was pasted in a platform's box for text.
pub fn seems_to_be_code(file: &Node) -> io::Result<bool> {
    let is_bare = [".txt", "text.html"].iter().any(|end| file.name.ends_with(end))
        || !file.name.contains('.');
    let bytes = if is_bare { file.read(LARGEST_SOURCE as u64)? } else { None };
    let text = decoded(&bytes.unwrap_or_default());
    let has_code = text
        .split(['\n', '>'])
        .any(|line| line.starts_with("pub fn ") || line.starts_with("#include <"));
    Ok(text.starts_with("PK\x03\x04") || has_code)
}

/// For each line of a short text such as a README, its words that start with a capital.
fn capitalised_words(file: &Node) -> io::Result<Vec<String>> {
    let is_text =
        file.name.ends_with(".md") || file.name.ends_with(".txt") || !file.name.contains('.');
    let bytes = if is_text { file.read(LONGEST_NOTE)? } else { None };
    let capitalised = |line: &str| {
        let words = line.split(|sign: char| !sign.is_alphanumeric()).filter(|it| !it.is_empty());
        let mut words = Vec::from_iter(
            words.map(|it| if it.starts_with(char::is_uppercase) { it } else { "…" }),
        );
        words.dedup();
        words.join(" ")
    };
    Ok(decoded(&bytes.unwrap_or_default()).lines().map(capitalised).collect())
}

/// One student's files.
#[derive(Default)]
pub struct HandedIn {
    /// The code; the other texts under `src`, which an `include_str!` may name; a copy's settings.
    pub sources: Vec<Source>,
    /// The names of the other files.
    pub others: Vec<String>,
    /// The words with a capital on each line of its short documents, which may name a partner.
    pub signatures: Vec<String>,
    /// Each file of code and each archive that cannot be read, and why.
    pub unread: Vec<(String, Unmarked)>,
    archives: usize,
    /// How many of the `sources` are not code.
    texts: usize,
}

impl HandedIn {
    /// Reads these files and folders, each under its name in the submission.
    /// Links are not followed: they could lead to someone else's work.
    pub fn read(nodes: Vec<(String, Node)>) -> Result<Self, Unmarked> {
        let (mut files, scratch) = (Self::default(), Scratch::new()?);
        let mut waiting: Vec<_> = nodes.into_iter().map(|(name, node)| (name, node, 0)).collect();
        let (mut visited, mut bytes) = (0, 0);
        while let Some((name, node, depth)) = waiting.pop() {
            let before = files.sources.len();
            match files.visit(&name, &node, depth, &scratch) {
                Ok(inside) => waiting.extend(inside),
                Err(why @ (Unmarked::Theirs(_) | Unmarked::Held(_))) => {
                    files.unread.push((name, why))
                }
                Err(why) => return Err(Unmarked::Ours(format!("{name}: {}", why.reason()))),
            }
            visited += 1;
            bytes += files.sources[before..].iter().map(|it| it.text.len()).sum::<usize>();
            if visited > MOST_FILES || files.archives > MOST_ARCHIVES || bytes > MOST_TEXT {
                return Err(Unmarked::Held(tr!(
                    "over the limit of {MOST_FILES} files, {MOST_ARCHIVES} archives or {megabytes} MB \
                     of code: take out of it what is not the work",
                    MOST_FILES,
                    MOST_ARCHIVES,
                    megabytes = MOST_TEXT >> 20
                )));
            }
        }
        files.sources.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(files)
    }

    /// Takes in a file; or gives what a folder or an archive holds, with its depth in archives.
    fn visit(
        &mut self,
        name: &str,
        node: &Node,
        depth: usize,
        scratch: &Scratch,
    ) -> Result<Vec<(String, Node, usize)>, Unmarked> {
        let path = format!("/{name}");
        let is_tooling =
            match path.rsplit_once("/given/") {
                Some((_, part)) => {
                    !["library", "course"].contains(&part.split('/').next().unwrap_or(""))
                }
                None => path.contains("/tests/"),
            } || ["src", "library"].iter().any(|root| path.contains(&format!("/{root}/{REPLAY}/")));
        if node.is_folder() {
            let inside = |child: Node| {
                (format!("{name}/{}", child.name).trim_start_matches('/').into(), child, depth)
            };
            return Ok(children(node)?.into_iter().map(inside).collect());
        } else if node.is_archive() && depth < DEEPEST_ARCHIVE {
            self.archives += 1;
            return Ok(vec![(name.into(), node.open(scratch)?, depth + 1)]);
        } else if node.is_archive() || is_sealed(name) {
            return Err(Unmarked::Held(tr!("this archive is not opened; unpack it first")));
        }
        let is_setting =
            node.name == "Cargo.toml" || path.ends_with(&format!("/{OWN_COURSE}/course.txt"));
        let text = || {
            let bytes = node.read(LARGEST_SOURCE as u64)?;
            let bytes = bytes.ok_or_else(|| Unmarked::Theirs(SOURCE_TOO_LARGE.into()))?;
            source_text(&bytes[..]).map_err(|error| Unmarked::Theirs(error.to_string()))
        };
        match code_name(name) {
            _ if is_tooling
                || (path.contains(OWN_COURSE) && !is_setting)
                || node.kind != EntryKind::File =>
            {
                self.others.push(name.into())
            }
            Some(name) => self.sources.push(Source::new(name.into(), text()?)),
            None if is_setting || (path.contains("/src/") && self.texts < MOST_TEXTS) => {
                self.texts += 1;
                self.sources.extend(text().ok().map(|text| Source::new(name.into(), text)));
            }
            None if seems_to_be_code(node)? => {
                return Err(Unmarked::Held(tr!(
                    "it seems to hold code or a zip archive: save that apart, and give it its extension"
                )));
            }
            // Canvas's name for an address that was handed in.
            None if name.ends_with("_link.html") => {
                return Err(Unmarked::Held(tr!("it is a link: put what it leads to in its place")));
            }
            None => {
                self.others.push(name.into());
                self.signatures.extend(capitalised_words(node)?);
                self.signatures.truncate(MOST_SIGNATURES);
            }
        }
        Ok(Vec::new())
    }

    /// Its files whose names have this ending, such as `.rs`.
    pub fn code(&self, ending: &str) -> impl Iterator<Item = &Source> {
        self.sources.iter().filter(move |source| source.name.to_lowercase().ends_with(ending))
    }
}
