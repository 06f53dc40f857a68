//! `backtracking::parallel`, as released.

use std::fmt::Debug;

use backtracking::parallel::Share;

#[test]
fn share() {
    const _: Share = Share::WHOLE;
    let _: fn(u64, u64) -> Option<Share> = Share::new;
    let _: fn(Share, u64) -> bool = Share::has;
    let _: fn(Share) -> u64 = Share::index;
    let _: fn(Share) -> u64 = Share::parts;
    implements!(Share: Clone, Copy, Debug, PartialEq, Eq, Send, Sync);
}
