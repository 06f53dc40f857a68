//! The table of the files that a student's copy is made of. They are embedded in the binary, so
//! that it works far from the repository.

/// A file of the repository, and its place in a copy.
#[derive(Debug)]
pub struct File {
    /// From the root of a copy.
    pub path: &'static str,
    /// From the root of the repository.
    pub origin: &'static str,
    bytes: &'static str,
}

impl File {
    /// Its text, with plain line endings even if the checkout has Windows's.
    pub fn text(&self) -> String {
        self.bytes.replace("\r\n", "\n")
    }
}

/// `"path"` for a file that keeps its place, `"origin" => "path"` for one that moves.
macro_rules! files {
    ($($origin:literal $(=> $path:literal)?,)*) => {
        &[$(File {
            path: [$($path,)? $origin][0],
            origin: $origin,
            bytes: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $origin)),
        },)*]
    };
}

/// The course.
pub static EXERCISES: &File = &files!["exercises.md",][0];

/// The course with its later chapters.
pub fn whole_text() -> String {
    let pages: &[File] = files![
        "course/chess/text.md",
        "course/cover/text.md",
        "course/sat/text.md",
        "course/pistes/text.md",
        "course/fast/text.md",
    ];
    let later: String = pages.iter().map(|page| format!("\n{}", page.text())).collect();
    EXERCISES.text().replace("\n## Sources", &(later + "\n## Sources"))
}

/// What every copy has, and marking needs: the TP, and what all chapters stand on.
pub static GROUND: &[File] = files![
    "src/tp/mod.rs",
    "src/tp/sudoku.rs",
    "src/tp/liste.rs",
    "src/tp/pieces.rs",
    "src/tp/sonde.rs",
    "src/search.rs",
    "src/puzzle/mod.rs",
    "src/puzzle/grid.rs",
    "src/puzzle/rules.rs",
];

/// The test harness, which marking builds once for the whole class.
pub static RUNNER: &[File] = files![
    "src/support/mod.rs" => "tests/steps/support/mod.rs",
    "src/support/random.rs" => "tests/steps/support/random.rs",
    "src/support/spelling.rs" => "tests/steps/support/spelling.rs",
    "src/workbook/runner/mod.rs" => "tests/steps/runner/mod.rs",
    "src/workbook/runner/child.rs" => "tests/steps/runner/child.rs",
    "src/workbook/runner/marking.rs" => "tests/steps/runner/marking.rs",
    "src/workbook/runner/options.rs" => "tests/steps/runner/options.rs",
    "src/workbook/runner/parent.rs" => "tests/steps/runner/parent.rs",
    "src/support/process.rs" => "tests/steps/support/process.rs",
    "src/workbook/runner/report.rs" => "tests/steps/runner/report.rs",
    "src/workbook/runner/session.rs" => "tests/steps/runner/session.rs",
    "src/workbook/runner/wire.rs" => "tests/steps/runner/wire.rs",
];

/// What every copy has, and marking does without.
pub static COMFORTS: &[File] = files![
    "course/common/manifest.toml" => "Cargo.toml",
    "course/common/gitignore" => ".gitignore",
    "course/common/mine.rs" => "tests/mine.rs",
    "src/support/mod.rs",
    "src/support/files.rs",
    "src/support/json.rs",
    "src/support/process.rs",
    "src/replay/mod.rs",
    "src/replay/boards.rs",
    "src/replay/page.rs",
    "src/replay/recorder.rs",
    "src/replay/student/mod.rs",
    "src/replay/student/pieces.rs",
    "src/replay/student/sudoku.rs",
    "src/replay/web/page.html",
    "src/replay/web/page.css",
    "src/replay/web/dom.js",
    "src/replay/web/timeline.js",
    "src/replay/web/words.js",
    "src/replay/web/tree.js",
    "src/replay/web/player.js",
    "src/replay/web/grid.js",
    "src/replay/web/sudoku.js",
    "src/replay/web/chess.js",
];

/// Each chapter's own files: its module, its steps, and its binaries.
pub static CHAPTERS: &[(&str, &[File])] = &[
    (
        "sudoku",
        files![
            "course/sudoku/steps.rs" => "tests/steps/sudoku.rs",
            "course/common/grids.rs" => "tests/steps/grids.rs",
            "course/common/meter.rs" => "tests/steps/meter.rs",
            "course/sudoku/bin/sudoku.rs" => "src/bin/sudoku.rs",
        ],
    ),
    (
        "queens",
        files![
            "course/queens/steps.rs" => "tests/steps/queens.rs",
            "course/common/boards.rs" => "tests/steps/boards.rs",
            "course/common/meter.rs" => "tests/steps/meter.rs",
            "course/queens/bin/rooks.rs" => "src/bin/rooks.rs",
            "course/queens/bin/queens.rs" => "src/bin/queens.rs",
        ],
    ),
    (
        "chess",
        files![
            "src/chess/mod.rs",
            "src/chess/rules.rs",
            "src/chess/groups.rs",
            "src/chess/search.rs",
            "src/chess/board.rs",
            "src/chess/census.rs",
            "src/chess/position.rs",
            "src/replay/student/place.rs",
            "course/chess/steps.rs" => "tests/steps/chess.rs",
            "course/common/boards.rs" => "tests/steps/boards.rs",
            "course/common/audit.rs" => "tests/steps/audit.rs",
            "course/chess/bin/bishops.rs" => "src/bin/bishops.rs",
            "course/chess/bin/kings.rs" => "src/bin/kings.rs",
            "course/chess/bin/knights.rs" => "src/bin/knights.rs",
        ],
    ),
    (
        "cover",
        files![
            "src/cover/mod.rs",
            "src/cover/problem.rs",
            "src/cover/matrix.rs",
            "src/cover/rings.rs",
            "src/cover/links.rs",
            "src/cover/deep.rs",
            "src/cover/sudoku.rs",
            "src/cover/queens.rs",
            "course/cover/steps.rs" => "tests/steps/cover.rs",
            "course/cover/covers.rs" => "tests/steps/covers.rs",
            "course/common/audit.rs" => "tests/steps/audit.rs",
            "course/cover/bin/cover.rs" => "src/bin/cover.rs",
        ],
    ),
    (
        "sat",
        files![
            "src/sat/mod.rs",
            "src/sat/formula.rs",
            "src/sat/table.rs",
            "src/sat/assignment.rs",
            "src/sat/dpll.rs",
            "src/sat/at_most_one.rs",
            "src/sat/cdcl/mod.rs",
            "src/sat/cdcl/solver.rs",
            "src/sat/cdcl/trail.rs",
            "src/sat/cdcl/clause_id.rs",
            "src/sat/cdcl/clauses.rs",
            "src/sat/cdcl/watch.rs",
            "src/sat/cdcl/learn.rs",
            "src/sat/cdcl/choose.rs",
            "src/sat/cdcl/restart.rs",
            "src/sat/sudoku/mod.rs",
            "src/sat/sudoku/candidates.rs",
            "src/sat/sudoku/presolve.rs",
            "src/sat/sudoku/encode.rs",
            "src/sat/sudoku/sums.rs",
            "course/sat/steps.rs" => "tests/steps/sat.rs",
            "course/sat/learning.rs" => "tests/steps/sat/learning.rs",
            "course/sat/encoding.rs" => "tests/steps/sat/encoding.rs",
            "course/common/audit.rs" => "tests/steps/audit.rs",
            "course/sat/bin/sat.rs" => "src/bin/sat.rs",
        ],
    ),
    (
        "pistes",
        files![
            "src/pistes/mod.rs",
            "src/pistes/candidate.rs",
            "src/pistes/board.rs",
            "src/pistes/basics.rs",
            "src/pistes/trace.rs",
            "src/pistes/piste.rs",
            "src/pistes/rules.rs",
            "src/pistes/explore.rs",
            "course/pistes/steps.rs" => "tests/steps/pistes.rs",
            "course/pistes/marks.rs" => "tests/steps/marks.rs",
            "course/common/grids.rs" => "tests/steps/grids.rs",
            "course/common/audit.rs" => "tests/steps/audit.rs",
            "course/pistes/bin/pistes.rs" => "src/bin/pistes.rs",
        ],
    ),
    (
        "fast",
        files![
            "course/fast/fast.rs" => "src/fast/mod.rs",
            "src/ladder/mod.rs" => "src/fast/ladder/mod.rs",
            "src/ladder/board.rs" => "src/fast/ladder/board.rs",
            "src/ladder/sudoku.rs" => "src/fast/ladder/sudoku.rs",
            "src/ladder/queens.rs" => "src/fast/ladder/queens.rs",
            "course/fast/steps.rs" => "tests/steps/fast.rs",
            "course/common/grids.rs" => "tests/steps/grids.rs",
            "course/common/audit.rs" => "tests/steps/audit.rs",
            "course/fast/bin/benchmark.rs" => "src/bin/benchmark.rs",
        ],
    ),
];

/// The ground and the files of the chapters that `wanted` accepts, each once.
pub fn of_chapters(wanted: impl Fn(&str) -> bool) -> Vec<&'static File> {
    let own = CHAPTERS.iter().filter(|(name, _)| wanted(name)).flat_map(|&(_, files)| files);
    let mut files: Vec<&File> = GROUND.iter().chain(own).collect();
    files.sort_by_key(|file| file.path);
    files.dedup_by_key(|file| file.path);
    files
}

/// The files of the library, in all chapters.
pub fn sources() -> impl Iterator<Item = &'static File> {
    of_chapters(|_| true).into_iter().filter(|file| file.is_library())
}

impl File {
    /// Whether it is a part of the library that is marked.
    pub fn is_library(&self) -> bool {
        self.path.starts_with("src/")
            && !["src/bin/", "src/replay/"].iter().any(|folder| self.path.starts_with(folder))
    }
}

/// The names of the modules that `files` put directly in `folder`.
pub(super) fn modules_in<'a>(folder: &str, files: &[&'a File]) -> Vec<&'a str> {
    let module = |file: &&'a File| file.path.strip_prefix(folder)?.split(['/', '.']).next();
    let mut names: Vec<&str> =
        files.iter().filter_map(module).filter(|&name| name != "bin").collect();
    names.sort_unstable();
    names.dedup();
    names
}
