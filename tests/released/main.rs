//! What release 1.0 promised. A later release passes these tests as they are.

#[path = "../common/mod.rs"]
mod common;

mod commands;
mod interface;
mod stored;
