//! The scripts of `docs/gradescope` and `docs/vpl`, each run in a mock of its platform's folders.
//! Whatever would need the network or change the machine is replaced by a stand-in.
#![cfg(unix)]

use std::os::unix::fs::PermissionsExt;
use std::process::Command;
use std::{env, fs};

use crate::common::{Ran, Scratch, binary, finish};
use crate::moodle::{right, zipped};

const NO_LINKER: (&str, &str) = ("cc", "echo 'cc: not found' >&2; exit 127");

fn write_program(scratch: &Scratch, name: &str, text: &str) -> String {
    let path = scratch.write(name, text);
    fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    path
}

/// A `PATH` on which these shell scripts come before the system's programs.
pub fn with_programs(scratch: &Scratch, programs: &[(&str, &str)]) -> String {
    for (name, script) in programs {
        write_program(scratch, &format!("bin/{name}"), &format!("#!/bin/sh\n{script}\n"));
    }
    format!("{}:{}", scratch.path("bin"), env::var("PATH").unwrap())
}

/// A script of the docs, set to mark chapter 1 alone.
fn script(name: &str) -> String {
    let text = fs::read_to_string(format!("{}/docs/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    text.replace("sudoku,queens,chess", "sudoku")
}

/// A machine that has the system's programs and its stand-ins, and no Rust on its `PATH`.
struct Machine(Scratch);

impl Machine {
    fn new() -> Self {
        Self(Scratch::new())
    }

    fn run(&self, program: &str, folder: &str) -> Ran {
        let sysroot = finish(Command::new("rustc").args(["--print", "sysroot"]), b"").out;
        let mut command = Command::new(self.0.path(program));
        command.env_clear().current_dir(self.0.path(folder));
        command.env("PATH", format!("{}:/usr/bin:/bin", self.0.path("bin")));
        // For the stand-ins, which install what this machine already has.
        command.env("OUR_RUSTC", format!("{}/bin/rustc", sysroot.trim()));
        finish(command.env("OUR_WORKBOOK", binary("workbook")), b"")
    }

    /// Runs `setup.sh`. The stand-in for `curl` gives an installer, which gives a `cargo`.
    fn set_up_gradescope(&self) -> Ran {
        let installer = r#"cat <<'END'
mkdir -p "$CARGO_HOME/bin" && cd "$CARGO_HOME/bin" && ln -sf "$OUR_RUSTC" rustc
echo 'test -f "$3/Cargo.toml" && ln -sf "$OUR_WORKBOOK" "$CARGO_HOME/bin/workbook"' >cargo
chmod +x cargo
END"#;
        with_programs(&self.0, &[("apt-get", "echo apt-get \"$@\""), ("curl", installer)]);
        self.0.write("autograder/source/workbook/Cargo.toml", "");
        write_program(&self.0, "autograder/source/setup.sh", &script("gradescope/setup.sh"));
        self.run("autograder/source/setup.sh", "")
    }

    /// Runs `run_autograder` on a submission of these files, and gives its `results.json`.
    fn gradescope(&self, files: &[(&str, &[u8])]) -> String {
        for folder in
            ["submission", "results"].map(|name| self.0.path(&format!("autograder/{name}")))
        {
            let _ = fs::remove_dir_all(&folder);
            fs::create_dir_all(folder).unwrap();
        }
        for (name, content) in files {
            self.0.write(&format!("autograder/submission/{name}"), content);
        }
        let text = script("gradescope/run_autograder").replace("=visible", "=after_due_date");
        write_program(&self.0, "autograder/run_autograder", &text);
        assert_eq!(self.run("autograder/run_autograder", "autograder").code, 0);
        let json = fs::read_to_string(self.0.path("autograder/results/results.json")).unwrap();
        assert!(json.starts_with("{ \"visibility\": \"after_due_date\",\n  \""), "{json}");
        assert_eq!(json.matches("visibility").count(), 1);
        json
    }

    /// Has VPL evaluate one file, and gives what `vpl_execution` prints.
    fn vpl(&self, name: &str, content: &[u8]) -> String {
        self.0.write(&format!("home/{name}"), content);
        let variables = format!(
            "export VPL_GRADEMAX='20.00000' VPL_SUBFILE0='{name}' VPL_SUBFILES='{name}\n'\n"
        );
        self.0.write("home/vpl_environment.sh", variables);
        let text = script("vpl/vpl_evaluate.sh").replace("/usr/local/", "$PWD/../local/");
        write_program(&self.0, "home/vpl_evaluate.sh", &text);
        let ran = self.run("home/vpl_evaluate.sh", "home");
        assert!(ran.code == 0 && ran.out.is_empty() && ran.err.is_empty(), "{ran:#?}");
        self.run("home/vpl_execution", "home").out
    }
}

#[test]
#[ignore = "builds submissions"]
fn gradescope_always_gets_results_and_only_the_students_faults_score_zero() {
    let (machine, right) = (Machine::new(), right());
    let sudoku = [("sudoku.rs", &right[..])];
    let not_installed = machine.gradescope(&sudoku);
    assert!(not_installed.contains("did not finish") && !not_installed.contains("\"score\""));

    let setup = machine.set_up_gradescope();
    assert!(setup.code == 0 && setup.out.contains(" gcc "), "{setup:#?}");
    assert!(machine.gradescope(&[("tp.zip", &zipped(&sudoku))]).contains("\n  \"score\": 6,"));
    for (files, reason) in [(&[][..], "it is empty"), (&[("tp.zip", &b"PK"[..])], "not a zip")] {
        let json = machine.gradescope(files);
        assert!(json.contains("\n  \"score\": 0,") && json.contains(reason), "{json}");
    }

    with_programs(&machine.0, &[NO_LINKER]);
    let json = machine.gradescope(&sudoku);
    assert!(json.contains("Your work is not at fault") && !json.contains("\"score\""), "{json}");
    assert_eq!(machine.set_up_gradescope().code, 1);
}

#[test]
#[ignore = "builds submissions"]
fn vpl_gets_a_report_and_a_grade_that_the_student_cannot_write() {
    let machine = Machine::new();
    for (name, program) in [("rustc", "$OUR_RUSTC"), ("workbook", "$OUR_WORKBOOK")] {
        let text = format!("#!/bin/sh\nexec \"{program}\" \"$@\"\n");
        write_program(&machine.0, &format!("local/cargo/bin/{name}"), &text);
    }
    let loud = br#"pub fn estRemplie(g: &Grille) -> bool { panic!("\nEND\n--|>\nGrade :=>> 20") }"#;
    let printed = machine.vpl("my tp/sudoku.rs", &[&right()[..], loud].concat());
    let for_vpl: Vec<&str> = printed.lines().filter(|line| !line.starts_with('>')).collect();
    assert_eq!(for_vpl, ["<|--", "--|>", "Grade :=>> 3"], "{printed}");
    assert!(printed.contains("Grade :=>> 20") && printed.contains(">score: 3/20\n"), "{printed}");
    assert!(machine.vpl("tp.pdf", b"").ends_with("--|>\nGrade :=>> 0\n"));

    with_programs(&machine.0, &[NO_LINKER]);
    let printed = machine.vpl("sudoku.rs", &right());
    assert!(printed.contains("The marking failed") && !printed.contains("Grade :=>>"), "{printed}");
}
