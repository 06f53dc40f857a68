//! Chapter 3.

use crate::runner::Chapter;

pub const CHAPTER: Chapter = Chapter { name: "chess", steps: &[] };
