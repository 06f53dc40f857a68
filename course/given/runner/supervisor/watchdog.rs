//! Deciding that code takes too long.
//!
//! The limits are on *processor time*, the time that a processor really spent on the code. A busy
//! machine makes a step last longer on the clock, but not in processor time, so it costs no mark.

use std::thread;
use std::time::Duration;

use super::record::Ending;
use crate::support::system::processor_time;

/// With no new input and no new call.
const LONGEST_SILENCE: Duration = Duration::from_secs(2);
const LONGEST_RUN: Duration = Duration::from_secs(10);

const NAP: Duration = Duration::from_millis(50);
/// Code that waits uses no processor time. It is told by this many naps with no sign of life…
const NAPS_OF_WAITING: u32 = 100;
/// …in which it computed less than this.
const NEXT_TO_NOTHING: Duration = Duration::from_millis(50);

/// Returns only when the code has taken too long. `signs_of_life` goes up while it advances.
pub fn keep_watch(signs_of_life: impl Fn() -> u64) -> Ending {
    let (mut signs, mut last_sign) = (0, processor_time());
    // The naps since the code last advanced or computed, and its processor time then.
    let (mut idle_naps, mut last_work) = (0, last_sign);
    loop {
        thread::sleep(NAP);
        let now = processor_time();
        if signs_of_life() != signs {
            (signs, last_sign) = (signs_of_life(), now);
        }
        idle_naps += 1;
        if last_sign > last_work || now.saturating_sub(last_work) >= NEXT_TO_NOTHING {
            (idle_naps, last_work) = (0, now);
        }
        if now.saturating_sub(last_sign) >= LONGEST_SILENCE {
            return Ending::Looping(LONGEST_SILENCE.as_secs());
        } else if now >= LONGEST_RUN {
            return Ending::TooLong(LONGEST_RUN.as_secs());
        } else if idle_naps >= NAPS_OF_WAITING {
            return Ending::Waiting;
        }
    }
}
