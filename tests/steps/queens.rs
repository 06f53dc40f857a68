//! Chapter 2.

use crate::runner::Chapter;

pub const CHAPTER: Chapter = Chapter { name: "queens", steps: &[] };
