//! Chapter 5.

use crate::runner::Chapter;

pub const CHAPTER: Chapter = Chapter { name: "sat", steps: &[] };
