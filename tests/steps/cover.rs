//! Chapter 4.

use crate::runner::Chapter;

pub const CHAPTER: Chapter = Chapter { name: "cover", steps: &[] };
