//! Chess boards.
