//! `--growth`: the calls of a search at each size, and what the next sizes would take.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

use super::example::{say, watch};
use super::request::refuse;

/// A size is not run if it is foreseen to take more than this.
const MOST_CALLS: f64 = 5e6;
const MOST_SECONDS: f64 = 10.0;
/// One that takes this long all the same is given up.
const PATIENCE: Duration = Duration::from_secs(20);
/// How many sizes are foreseen after those that were run.
const FEWEST_FORESEEN: usize = 3;
const MOST_FORESEEN: usize = 12;
/// A ratio that is multiplied by this much at each size is taken to go on so.
const STEEP_RISE: f64 = 1.5;

pub const NO_PROBE: &str =
    "To count your calls, open your recursive function with `let _call = probe::call(&state);`.";

/// The calls of the size that comes `ahead` of those whose `calls` are known.
///
/// A ratio is taken over two sizes, since odd and even ones often differ. If the last ratios rise,
/// that goes on: they do not for 2^n, and for n! the ratio gains 1 at each size. On a square
/// grid the ratio itself is multiplied.
fn foresee(calls: &[f64], ahead: usize) -> Option<f64> {
    let rises_steeply = |three: &[f64]| three[2] / three[1] > STEEP_RISE * three[1] / three[0];
    if let ([.., a, b, c], true) = (calls, calls.windows(3).rev().take(2).all(rises_steeply)) {
        return Some((1..=ahead as i32).fold(*c, |last, k| last * c / b * (c * a / b / b).powi(k)));
    }
    let (last, ratio, slope) = match *calls {
        [.., a, b, c, d, e] => match [c / a, d / b, e / c].map(f64::sqrt) {
            [old, next, new] if (old <= next) == (next <= new) => (e, new, (new - old) / 2.0),
            [old, _, new] => (e, (old * new).sqrt(), 0.0),
        },
        [a, b, c, d] => (d, (d / b).sqrt(), (d / b).sqrt() - (c / a).sqrt()),
        [a, _, c] => (c, (c / a).sqrt(), 0.0),
        [a, b] => (b, b / a, 0.0),
        _ => return None,
    };
    let ratios = (1..=ahead).map(|k| (ratio + f64::max(slope, 0.0) * (k as f64 + 0.5)).max(1.0));
    Some(last * ratios.product::<f64>())
}

fn duration(seconds: f64) -> String {
    let [minutes, hours, days, years] =
        [60.0, 3600.0, 86400.0, 365.0 * 86400.0].map(|it| seconds / it);
    match () {
        _ if years >= 2.0 => format!("{years:.0} years"),
        _ if days >= 2.0 => format!("{days:.0} days"),
        _ if hours >= 2.0 => format!("{hours:.0} hours"),
        _ if minutes >= 2.0 => format!("{minutes:.0} minutes"),
        _ if seconds >= 1.0 => format!("{seconds:.0} s"),
        _ => "under a second".into(),
    }
}

/// Prints a row of the table. `calls` are foreseen if they have a `~`.
fn row(size: impl Display, calls: impl Display, ratio: impl Display) {
    say(format!("{size:>4} {calls:>22} {ratio:>7}").trim_end());
}

/// Runs `search` at each of these `sizes`, until the next would take too long or pass the `largest`.
pub fn grow(
    sizes: RangeInclusive<usize>,
    largest: usize,
    search: &(dyn Fn(usize) -> String + Sync),
) {
    say("size                  calls   ratio");
    let (mut known, mut seconds_a_call, mut next) = (Vec::new(), 0.0, *sizes.start());
    let mut has_probe = false;
    let is_long = |calls: f64, each: f64| calls > MOST_CALLS || calls * each > MOST_SECONDS;
    while next <= largest.min(*sizes.end())
        && !foresee(&known, 1).is_some_and(|it| is_long(it, seconds_a_call))
    {
        let start = Instant::now();
        let Some((_, calls)) = watch(&|| search(next), 0, &|_| {}, PATIENCE) else {
            return eprintln!("Size {next} is given up after {} s.", PATIENCE.as_secs());
        };
        let ratio = known.last().map(|last| format!("{:.2}", calls as f64 / last));
        row(next, calls, ratio.unwrap_or_default());
        known.push(calls as f64);
        has_probe |= calls > 0;
        // A size that is answered without a search says nothing of the next.
        known.retain(|_| calls > 0);
        (seconds_a_call, next) = (start.elapsed().as_secs_f64() / calls as f64, next + 1);
    }
    if !has_probe {
        refuse(NO_PROBE);
    }
    let Some(mut last) = known.last().copied() else { return };
    let (count, mut times) =
        ((sizes.end() - (next - 1)).clamp(FEWEST_FORESEEN, MOST_FORESEEN), Vec::new());
    for (size, calls) in (next..).zip((1..=count).map_while(|ahead| foresee(&known, ahead))) {
        // Two digits are all that a forecast is worth.
        let rough: f64 = format!("{calls:.1e}").parse().unwrap_or(calls);
        row(
            size,
            if rough < 1e20 { format!("~{rough:.0}") } else { format!("~{rough:e}") },
            format!("{:.2}", calls / last),
        );
        times.push(format!("  size {size}: {}", duration(calls * seconds_a_call)));
        last = calls;
    }
    if !times.is_empty() {
        eprintln!(
            "A row with ~ is foreseen, not run. At the speed of the last run:\n{}",
            times.join("\n")
        );
    }
}
