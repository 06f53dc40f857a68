//! Who handed in what.
//!
//! A submission is whatever a platform or the roster names, however deep it lies. Failing those,
//! each *entry* of the folder to mark is one, under its own name: each folder, archive or file of
//! code. A loose document is nobody's.

use std::fs;
use std::path::{Path, PathBuf};

use backtracking::support::error::{Error, InFile, Result};
use backtracking::support::scratch::Scratch;

use super::archive::{self, EntryKind, Node};
use super::handed_in::{HandedIn, children, code_name, is_sealed};
use super::platform::{Label, Owner, latest_in_vpl};
use super::roster::{Person, named};
use super::submission::{Entry, Submission, gathered};
use super::version::Versions;
use crate::answers::shared_tail;
use crate::reference::Reference;

/// A folder that holds one of these is one student's.
const PROJECT: [&str; 4] = ["Cargo.toml", "src", "lib.rs", "main.c"];
/// Names are looked for so many folders down.
const DEEPEST: usize = 6;
/// An id of so few signs may as well be the number of a group or, in a folder, of an exercise.
const SHORT_ID: usize = 3;

/// All that was handed in, read into memory before any of it runs.
pub struct Class {
    pub submissions: Vec<Submission>,
    /// The names of the files that are nobody's.
    pub passed_over: Vec<String>,
    /// Whether the path was one submission, rather than a folder of them.
    pub is_alone: bool,
}

/// A search for the submissions.
pub struct Search<'a> {
    /// The files and folders that the command names, and that are nobody's work.
    pub ours: Vec<PathBuf>,
    pub roster: &'a [Person],
    /// Whether work that is nobody's on the roster is to be held.
    pub roster_is_whole: bool,
    pub reference: &'a Reference<'a>,
    pub scratch: Scratch,
    pub passed_over: Vec<String>,
}

impl Search<'_> {
    /// The class at `path`. If `alone`, all that is there is known to be one student's.
    pub fn read(mut self, path: &Path, alone: bool) -> Result<Class> {
        let given = fs::canonicalize(path).and_then(Node::at).in_file(path)?;
        let mut whole = self.entry(given.clone(), "", &[&given.name]);
        let mut entries = Vec::new();
        if !alone && !whole.is_named() && (given.is_folder() || given.is_archive()) {
            whole.node = self.opened(&given).map_err(|why| Error::in_file(path, why))?;
            entries = self.students_in(&whole.node, given.is_archive(), path)?;
        }
        let is_alone = entries.is_empty();
        if is_alone {
            self.passed_over.clear();
            entries.push(whole);
        }
        let submissions = gathered(entries, &self);
        Ok(Class { submissions, passed_over: self.passed_over, is_alone })
    }

    /// The entries of the class in `folder`; none if it is one student's. An archive of a folder
    /// holds that folder, and so does a folder that such an archive was unpacked in.
    fn students_in(&mut self, folder: &Node, is_packed: bool, path: &Path) -> Result<Vec<Entry>> {
        let documents = self.passed_over.len();
        let entries = self.entries(folder, "").in_file(path)?;
        if entries.iter().any(Entry::is_named) && !self.is_project(folder) {
            return Ok(entries);
        }
        match &entries[..] {
            _ if self.is_project(folder) || self.are_one_students(&entries) => Ok(Vec::new()),
            [] if is_packed => Ok(entries),
            [] => Err(Error::in_file(path, "there is no submission here")),
            [only] => match self.opened(&only.node) {
                Ok(inner) if is_packed || inner.name == folder.name => {
                    self.students_in(&inner, is_packed, path)
                }
                // A project beside its report.
                Ok(inner) if self.passed_over.len() > documents && self.is_project(&inner) => {
                    Ok(Vec::new())
                }
                _ => Ok(entries),
            },
            _ => Ok(entries),
        }
    }

    /// The entries of `folder`. One that is nobody's, and holds the work of somebody who is named,
    /// gives way to those inside it: it is a group, or a wrapper.
    fn entries(&mut self, folder: &Node, path: &str) -> std::io::Result<Vec<Entry>> {
        let mut nodes = children(folder)?;
        nodes.retain(|node| !self.ours.iter().any(|ours| node.path() == Some(ours)));
        let names: Vec<&str> = nodes.iter().map(|node| &node.name[..]).collect();
        let mut entries = Vec::new();
        // The teacher may link to a student's work. A link in an archive could lead anywhere.
        let is_unpacked = folder.path().is_none_or(|path| path.starts_with(self.scratch.path()));
        for node in nodes.iter().map(|it| if is_unpacked { it.clone() } else { it.followed() }) {
            let mut entry = self.entry(node, path, &names);
            if entry.is_a_document() && entry.label.is_none() {
                self.passed_over.push(entry.path);
                continue;
            }
            let may_be_opened = entry.label.is_none() && path.matches('/').count() < DEEPEST;
            if let Some(inner) = may_be_opened.then(|| self.opened(&entry.node).ok()).flatten() {
                let (documents, path) = (self.passed_over.len(), format!("{}/", entry.path));
                let may_be_a_group = !entry.is_named() || entry.stem.len() <= SHORT_ID;
                let may_hold_others = may_be_a_group && !self.is_project(&inner);
                let inside = may_hold_others.then(|| self.entries(&inner, &path).ok());
                if let Some(inside) = inside.flatten().filter(|it| it.iter().any(Entry::is_named)) {
                    entries.extend(inside);
                    continue;
                }
                self.passed_over.truncate(documents);
                entry.node = inner;
            }
            entries.push(entry);
        }
        Ok(entries)
    }

    /// What is known by its name of `node`, one of these `siblings` in the folder at `path`.
    fn entry(&self, mut node: Node, path: &str, siblings: &[&str]) -> Entry {
        let name = node.name.clone();
        let file =
            code_name(&name).or(is_sealed(&name).then_some(&name)).filter(|_| !node.is_folder());
        let stem = file
            .and_then(|it| Some(it.rsplit_once('.')?.0))
            .or(archive::stem(&name))
            .unwrap_or(&name);
        let mut label = Label::of(&name, siblings);
        let inside =
            if node.is_folder() { children(&node).unwrap_or_default() } else { Vec::new() };
        let names: Vec<&str> = inside.iter().map(|child| &child.name[..]).collect();
        if let Some(latest) = latest_in_vpl(&names) {
            label = Some(Label::new(Owner { name: stem.into(), id: None, is_moodles: false }, ""));
            node = inside.iter().find(|child| child.name == latest).cloned().unwrap_or(node);
        }
        let people = if path.is_empty() || stem.len() > SHORT_ID {
            named(self.roster, stem)
        } else {
            Vec::new()
        };
        Entry { node, path: format!("{path}{name}"), stem: stem.into(), label, people }
    }

    /// A folder, or an archive as one.
    fn opened(&self, node: &Node) -> std::result::Result<Node, String> {
        match node.kind {
            EntryKind::Folder => Ok(node.clone()),
            _ if node.is_archive() => node.open(&self.scratch).map_err(|why| why.reason().into()),
            _ => Err(String::new()),
        }
    }

    fn is_project(&self, folder: &Node) -> bool {
        let names = children(folder).unwrap_or_default().into_iter().map(|child| child.name);
        let names: Vec<String> = names.collect();
        names.iter().any(|name| PROJECT.contains(&&name[..]))
            && names.iter().all(|name| Owner::of_moodle(name).is_none())
    }

    /// Whether these are loose files that share out the functions, one at least under a name that
    /// the workbook gives.
    fn are_one_students(&self, entries: &[Entry]) -> bool {
        let names =
            entries.iter().map(|it| code_name(&it.node.name).filter(|_| !it.node.is_folder()));
        let Some(names) = names.collect::<Option<Vec<&str>>>() else { return false };
        let nodes = entries.iter().map(|entry| (entry.node.name.clone(), entry.node.clone()));
        names.iter().any(|name| is_ours(name, self.reference))
            && HandedIn::read(nodes.collect())
                .is_ok_and(|files| !Versions::new(&files.sources, self.reference).are_several())
    }
}

/// Whether the workbook gives this `name` to a file, so that it says nothing of whose the file is.
pub fn is_ours(name: &str, reference: &Reference) -> bool {
    let places = reference.course.exercises().map(|exercise| &exercise.place);
    places.chain(reference.texts.keys()).any(|path| shared_tail(name, path) > 0)
}
