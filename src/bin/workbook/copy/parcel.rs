//! What a student hands in: their own files and the copy's settings, and none of our tools.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use backtracking::replay::is_page;
use backtracking::support::error::{Error, InFile, Result};
use backtracking::support::language::tr;

use super::folder::StudentCopy;
use super::growth::{is_tool, wanted};
use crate::grade::archive;
use crate::layout::OWN_COURSE;
use crate::text_files::{files_under, read_source};

/// In bytes. A copy is far smaller, so more is a file that strayed into it.
const LARGEST_PARCEL: u64 = 16 << 20;

/// The files to hand in, by their paths from the root of `copy`. `workbook add` makes the others.
pub fn to_hand_in(copy: &StudentCopy) -> Result<BTreeMap<String, Vec<u8>>> {
    let (root, ours) = (&copy.root, wanted(&copy.root, &copy.course()?)?);
    let is_handed_in = |place: &String| {
        let path = root.join(place);
        let is_untouched =
            || ours.get(place).is_some_and(|ours| read_source(&path).is_ok_and(|it| it == *ours));
        let is_a_replay = || place.ends_with(".html") && is_page(&path);
        // An earlier archive would be one more version to mark.
        ["src/", "Cargo.toml", OWN_COURSE].iter().any(|start| place.starts_with(start))
            || !(is_tool(place)
                || is_untouched()
                || is_a_replay()
                || archive::stem(place).is_some())
    };
    parcel(root, files_under(root, "").into_iter().filter(is_handed_in).collect())
}

/// The files at these `places` of `root`, unless they are too large.
pub fn parcel(root: &Path, places: Vec<String>) -> Result<BTreeMap<String, Vec<u8>>> {
    let size = |place: &String| fs::metadata(root.join(place)).map_or(0, |file| file.len());
    if places.iter().map(size).sum::<u64>() > LARGEST_PARCEL {
        let largest =
            places.iter().max_by_key(|place| size(place)).expect("some file has these bytes");
        let limit = LARGEST_PARCEL >> 20;
        return Err(Error::new(tr!(
            "this copy is over the limit of {limit} MB; move its largest file, {largest}, out of it",
            limit,
            largest
        )));
    }
    let read = |place: String| {
        let path = root.join(&place);
        Ok((place, fs::read(&path).in_file(&path)?))
    };
    places.into_iter().map(read).collect()
}
