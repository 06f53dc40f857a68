//! Who handed in what: the shapes that a folder of submissions comes in.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::answers::{Source, answers_in, shared_tail};
use super::archive::{self, Kind, Node};
use super::names::{self, Owner};
use super::origin;
use super::reference::Reference;
use super::unmarked::Unmarked;
use crate::course::Course;
use crate::source;
use crate::text_files::{LARGEST_SOURCE, SOURCE_TOO_LARGE, source_text};
use backtracking::support::error::{Error, InFile};
use backtracking::support::language::tr;
use backtracking::support::scratch::Scratch;

/// Nobody's answers: Cargo's builds, the tests, and what systems leave behind.
const PASSED_OVER: [&str; 6] =
    ["target", "tests", "build.rs", "__MACOSX", "Thumbs.db", "desktop.ini"];
const MOST_FILES: usize = 10_000;
/// A small archive can stand for far more text than the memory holds.
const MOST_TEXT: usize = 32 << 20;
const MOST_TEXTS: usize = 50;
const MOST_ARCHIVES: usize = 20;
const DEEPEST_ARCHIVE: usize = 3;

/// The files, folders and archives of one student, or of one group.
pub struct Submission {
    /// Its name in every output, which no other submission has.
    pub student: String,
    /// Whose Moodle says it is.
    pub owner: Option<Owner>,
    nodes: Vec<Node>,
}

/// What a path holds.
pub enum Found {
    One(Submission),
    /// The submissions, and the names of the files beside them that are taken for nobody's.
    Class(Vec<Submission>, Vec<String>),
}

/// The submissions at `path`, but for `ours`, the files and folders that this command names.
/// If `alone`, all that is there is known to be one student's.
pub fn find(
    path: &Path,
    ours: &[&Path],
    alone: bool,
    course: &Course,
    scratch: &Scratch,
) -> Result<Found, Error> {
    let reference = Reference::new(course);
    let given = fs::canonicalize(path).and_then(Node::at).in_file(path)?;
    let one = |nodes| Ok(Found::One(Submission { nodes, ..Submission::of(given.clone()) }));
    let alone = alone || Owner::of(&given.name).is_some();
    let top = match given.kind {
        Kind::Folder => given.clone(),
        _ if alone || !given.is_archive() => return one(vec![given.clone()]),
        _ => given.open(scratch).map_err(|error| Error::in_file(path, error.reason()))?,
    };
    let ours: Vec<PathBuf> = ours.iter().filter_map(|path| fs::canonicalize(path).ok()).collect();
    let mut left_out = Vec::new();
    let mut handed_in = |folder: &Node| -> Result<Vec<Node>, Error> {
        let mut nodes = children(folder).in_file(path)?;
        nodes.retain(|node| !ours.iter().any(|ours| node.path() == Some(ours)));
        let (work, papers) = without_papers(nodes.iter().map(Node::followed).collect());
        left_out.extend(papers);
        Ok(work)
    };
    let nodes = handed_in(&top)?;
    if alone || is_one_project(&nodes, &reference) {
        // Listed again, since links are followed to a submission, and never within one.
        let is_kept = |child: &Node| nodes.iter().any(|node| node.name == child.name);
        return one(children(&top).in_file(path)?.into_iter().filter(is_kept).collect());
    }
    if nodes.is_empty() {
        return Err(Error::in_file(path, "there is no submission here"));
    }
    // "Compress folder" puts a whole class inside one folder.
    let mut inside = nodes.clone();
    while matches!(&inside[..], [only] if only.is_folder() && !is_platforms(only))
        && !is_one_project(&inside, &reference)
    {
        inside = handed_in(&inside[0])?;
    }
    if inside.iter().any(is_platforms) || (inside.len() > 1 && !is_one_project(&inside, &reference))
    {
        Ok(Found::Class(by_student(inside), left_out))
    } else if given.is_archive() {
        one(vec![top])
    } else {
        Ok(Found::Class(by_student(nodes), Vec::new()))
    }
}

/// What a folder holds, but for hidden files and what is passed over.
fn children(folder: &Node) -> io::Result<Vec<Node>> {
    let mut nodes = folder.children()?;
    nodes.retain(|Node { name, .. }| {
        // macOS writes a `._NAME` beside each file. A group may well be named `.rs`.
        let is_hidden =
            name.starts_with("._") || name.starts_with('.') && Owner::of(name).is_none();
        !is_hidden && !PASSED_OVER.contains(&&name[..])
    });
    Ok(nodes)
}

/// The students' work, and the names of the teacher's papers: marks, a class's page, VPL's report.
fn without_papers(nodes: Vec<Node>) -> (Vec<Node>, Vec<String>) {
    let is_from_vpl = nodes.iter().any(|node| latest_in_vpl(node).is_some());
    let (papers, work): (Vec<Node>, _) = nodes.into_iter().partition(|node| {
        let is_paper = [".csv", ".json", ".html"].iter().any(|end| node.name.ends_with(end))
            || (is_from_vpl && node.name == "Report.txt");
        is_paper && !node.is_folder() && !is_platforms(node)
    });
    (work, papers.into_iter().map(|paper| paper.name).collect())
}

/// Whether Moodle or VPL made it, for one student or group.
fn is_platforms(node: &Node) -> bool {
    Owner::of(&node.name).is_some() || latest_in_vpl(node).is_some()
}

/// In a student's folder from VPL, the last thing handed in. Each is a folder named by its time,
/// such as `2026-10-05-10-00-00`, and has VPL's own files beside it, under that name and `.ceg`.
fn latest_in_vpl(folder: &Node) -> Option<Node> {
    let is_time = |name: &str| {
        name.replace(|letter: char| letter.is_ascii_digit(), "0") == "0000-00-00-00-00-00"
    };
    let inside = folder.is_folder().then(|| children(folder).ok())??;
    let is_vpls = |node: &Node| node.is_folder() && is_time(node.name.trim_end_matches(".ceg"));
    inside.iter().all(is_vpls).then(|| inside.into_iter().rfind(|node| is_time(&node.name)))?
}

/// The name of a Rust file, without the `.txt` that Notepad adds; `None` for any other name.
fn rust_name(name: &str) -> Option<&str> {
    Some(name.trim_end_matches(".txt")).filter(|name| name.to_lowercase().ends_with(".rs"))
}

/// Whether these are the files of one student: a project, or loose files that share out the
/// functions, one at least under a name that the workbook gives.
fn is_one_project(nodes: &[Node], reference: &Reference) -> bool {
    if nodes.iter().any(is_platforms) {
        return false;
    }
    if nodes.iter().any(|node| ["Cargo.toml", "src", "lib.rs"].contains(&&node.name[..])) {
        return true;
    }
    let is_ours = |name: &str| reference.texts.keys().any(|path| shared_tail(name, path) > 0);
    if nodes.iter().any(|node| node.is_folder() || node.is_archive())
        || !nodes.iter().filter_map(|node| rust_name(&node.name)).any(is_ours)
    {
        return false;
    }
    let mut defined = BTreeSet::new();
    let files = nodes.iter().filter(|node| node.kind == Kind::File);
    files.filter_map(|node| Source::read(node, rust_name(&node.name)?).ok()).all(|source| {
        let versions = answers_in(&source, reference);
        versions.iter().all(|version| defined.insert(version.exercise.name().to_owned()))
    })
}

impl Source {
    fn read(file: &Node, name: &str) -> Result<Self, Unmarked> {
        let bytes = file.read(LARGEST_SOURCE as u64)?;
        let bytes = bytes.ok_or_else(|| Unmarked::Theirs(SOURCE_TOO_LARGE.into()))?;
        let text = source_text(&bytes[..]).map_err(|error| Unmarked::Theirs(error.to_string()))?;
        Ok(Self { name: name.into(), items: source::items(&text), text })
    }
}

/// Gathers Moodle's files by their owner, and tells apart students who have one name.
fn by_student(nodes: Vec<Node>) -> Vec<Submission> {
    let mut class: Vec<Submission> = Vec::new();
    for new in nodes.into_iter().map(Submission::of) {
        match class.iter_mut().find(|known| new.owner.is_some() && known.owner == new.owner) {
            Some(known) => known.nodes.extend(new.nodes),
            None => class.push(new),
        }
    }
    let names: Vec<String> = class.iter().map(|submission| submission.student.clone()).collect();
    for Submission { student, owner, nodes } in &mut class {
        if names.iter().filter(|&name| name == student).count() > 1 {
            *student = match owner.as_ref().and_then(|owner| owner.number) {
                Some(number) => format!("{student} ({number})"),
                None => nodes[0].name.clone(),
            };
        }
    }
    class
}

impl Submission {
    fn of(node: Node) -> Self {
        let owner = Owner::of(&node.name);
        let stem = archive::stem(&node.name).or_else(|| rust_name(&node.name)?.strip_suffix(".rs"));
        let student = owner.as_ref().map_or(stem.unwrap_or(&node.name), |owner| &owner.name).into();
        Self { student, owner, nodes: vec![node] }
    }

    /// Its Rust files, then the texts that they may include, and its copy's settings.
    /// Links are not followed: they could lead to someone else's work.
    pub fn sources(
        &self,
        scratch: &Scratch,
        remarks: &mut Vec<String>,
    ) -> Result<Vec<Source>, Unmarked> {
        let mut walk = Walk::default();
        for node in &self.nodes {
            let is_all = node.is_folder() && self.nodes.len() == 1 && node.name != "src";
            let name = if is_all { "" } else { names::without_owner(&node.name) };
            walk.waiting.push((latest_in_vpl(node).unwrap_or(node.clone()), name.into(), 0));
        }
        while let Some((node, name, depth)) = walk.waiting.pop() {
            match walk.visit(&node, &name, depth, scratch) {
                Ok(()) => walk.check_limits()?,
                Err(Unmarked::Theirs(why)) => remarks.push(format!("{name}: {why}")),
                Err(Unmarked::Ours(why)) => {
                    return Err(Unmarked::Ours(format!("{name}: {why}")));
                }
            }
        }
        let Walk { mut sources, texts, other, .. } = walk;
        if sources.is_empty() {
            let reason = remarks
                .pop()
                .or_else(|| other.map(|other| tr!("it has no Rust file (found {other})", other)));
            return Err(Unmarked::Theirs(reason.unwrap_or_else(|| tr!("it is empty"))));
        }
        sources.sort_by(|a, b| a.name.cmp(&b.name));
        sources.extend(texts);
        Ok(sources)
    }
}

/// A search for the Rust files of a submission.
#[derive(Default)]
struct Walk {
    /// Each with its path in the submission, and how many archives it is inside.
    waiting: Vec<(Node, String, usize)>,
    sources: Vec<Source>,
    /// The other text files under `src`, which an `include_str!` may name, and a copy's settings.
    texts: Vec<Source>,
    /// The name of a file that is not Rust.
    other: Option<String>,
    files: usize,
    archives: usize,
    text: usize,
}

impl Walk {
    fn visit(
        &mut self,
        node: &Node,
        name: &str,
        depth: usize,
        scratch: &Scratch,
    ) -> Result<(), Unmarked> {
        self.files += 1;
        if node.is_folder() {
            for child in children(node)? {
                let path = format!("{name}/{}", child.name).trim_start_matches('/').to_owned();
                self.waiting.push((child, path, depth));
            }
        } else if node.is_archive() && depth < DEEPEST_ARCHIVE {
            self.archives += 1;
            self.waiting.push((node.open(scratch)?, name.into(), depth + 1));
        } else if let Some(name) = rust_name(name).filter(|_| node.kind == Kind::File) {
            let source = Source::read(node, name)?;
            self.text += source.text.len();
            self.sources.push(source);
        } else if [".rar", ".7z"].iter().any(|end| name.to_lowercase().ends_with(end)) {
            return Err(Unmarked::Theirs(tr!(
                "this kind of archive is not opened; unpack it first"
            )));
        } else {
            self.other = Some(name.into());
            let may_be_included =
                name.split('/').any(|it| it == "src") && self.texts.len() < MOST_TEXTS;
            if node.kind == Kind::File && (may_be_included || origin::is_told_in(name)) {
                let bytes = node.read(LARGEST_SOURCE as u64)?;
                let text = bytes.and_then(|bytes| String::from_utf8(bytes).ok());
                self.text += text.as_ref().map_or(0, String::len);
                self.texts.extend(text.map(|text| Source {
                    name: name.into(),
                    text,
                    items: vec![],
                }));
            }
        }
        Ok(())
    }

    fn check_limits(&self) -> Result<(), Unmarked> {
        if self.files > MOST_FILES || self.archives > MOST_ARCHIVES || self.text > MOST_TEXT {
            let megabytes = MOST_TEXT >> 20;
            return Err(Unmarked::Theirs(tr!(
                "over the limit of {MOST_FILES} files, {MOST_ARCHIVES} archives or {megabytes} MB of Rust",
                MOST_FILES,
                MOST_ARCHIVES,
                megabytes
            )));
        }
        Ok(())
    }
}
