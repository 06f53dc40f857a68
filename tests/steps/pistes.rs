//! Chapter 6.

use crate::runner::Chapter;

pub const CHAPTER: Chapter = Chapter { name: "pistes", steps: &[] };
