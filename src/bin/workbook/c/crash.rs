//! From a sanitizer's page, or the driver's last word, to the student's line and one sentence.

use std::path::Path;

use backtracking::support::language::tr;

use super::compiler::Compiler;
use super::driver::RECORD;
use super::program::Program;
use crate::runner::supervisor::{Ending, Place};

/// How `function` ended, according to `report`.
pub fn ending(report: &str, function: &str, program: &Program, compiler: &Compiler) -> Ending {
    let start = program.start_of(function).unwrap_or_default();
    let own = |place: &str| {
        let (file, line) = place.split_once(':')?;
        let line = line.split([':', ' ']).next()?.parse().ok()?;
        program.own(&Place { file: file.into(), line })
    };
    let at = |place: Place, cause: String| Ending::Crashed(format!("{place}\n{cause}"));
    let in_a_circle =
        || tr!("the list that it returns never ends: a link leads back to an earlier one");
    match report
        .strip_prefix(RECORD)
        .map(|record| record.trim_end().split_once(' ').unwrap_or_default())
    {
        Some(("assert", detail)) => {
            let condition = detail.split_once(' ').unwrap_or_default().1;
            let place = own(detail).unwrap_or(start);
            return at(place, tr!("{condition}\nthis assert fails", condition));
        }
        Some(("unbuilt", stub)) => {
            let error = program.error_at(stub).cloned().unwrap_or_default();
            return Ending::Wrong(tr!("{error}\nit calls a function that does not compile", error));
        }
        Some(_) => return at(start, in_a_circle()),
        None => {}
    }
    let summary =
        report.lines().find_map(|line| line.strip_prefix("SUMMARY: ")?.split_whitespace().nth(1));
    let sentence = match summary.unwrap_or("") {
        "stack-overflow" => return Ending::StackOverflow,
        "hard" | "allocation-size-too-big" | "out-of-memory" => return Ending::OutOfMemory,
        _ if report.contains("rss limit exhausted") => return Ending::OutOfMemory,
        "heap-use-after-free" => tr!("it uses memory that was already freed"),
        "double-free" => tr!("it frees the same memory twice"),
        "bad-free" => tr!("it frees what did not come from malloc"),
        "heap-buffer-overflow" | "insufficient-object-size" => {
            tr!("it goes past the end of a grid, or of what malloc gave")
        }
        "out-of-bounds-index"
        | "stack-buffer-overflow"
        | "stack-buffer-underflow"
        | "global-buffer-overflow" => {
            tr!("an index is outside its array")
        }
        "stack-use-after-return" | "stack-use-after-scope" => {
            tr!("it uses a local variable that no longer exists")
        }
        "null-pointer-use" => tr!("it follows a NULL pointer"),
        "SEGV" | "misaligned-pointer-use" | "pointer-overflow" => {
            tr!("it follows a pointer that leads nowhere")
        }
        "integer-divide-by-zero" | "FPE" => tr!("it divides by zero"),
        "signed-integer-overflow" => tr!("a number overflows its type"),
        kind => tr!("{kind}\nit does something that C leaves undefined", kind),
    };
    // One sanitizer names the line. The other gives the addresses of the calls in progress.
    let named = report.lines().next().and_then(own);
    match named.or_else(|| lines_of_the_calls(report, program, compiler).lines().find_map(own)) {
        Some(place) => at(place, sentence),
        None => at(
            start,
            tr!(
                "what it returns cannot be read: a pointer in it is not set, or leads to memory that is gone"
            ),
        ),
    }
}

/// `FILE:LINE` for each call of the first stack in `report`, the innermost first.
fn lines_of_the_calls(report: &str, program: &Program, compiler: &Compiler) -> String {
    let frames =
        report.lines().skip_while(|line| !line.contains("#0 ")).take_while(|line| !line.is_empty());
    let addresses = frames.filter_map(|frame| frame.split_once("/program+")?.1.split(')').next());
    let arguments = ["-s", "-e", "program", "0"].into_iter().chain(addresses).collect();
    let tool = crate::confinement::on_the_path(Path::new("addr2line")).unwrap_or_default();
    compiler.tool(&tool, program.folder.path(), arguments).unwrap_or_default().1
}
