//! `backtracking::input`, as released.

use std::error::Error;
use std::fmt::{Debug, Display};

use backtracking::input;

#[test]
fn error() {
    let _: fn(input::Error) -> Option<u64> = |it| it.line;
    let _: fn(input::Error) -> String = |it| it.cause;
    implements!(input::Error: Clone, Debug, PartialEq, Eq, Display, Error, Send, Sync);
}
