//! Chapter 7.

use crate::runner::Chapter;

pub const CHAPTER: Chapter = Chapter { name: "fast", steps: &[] };
