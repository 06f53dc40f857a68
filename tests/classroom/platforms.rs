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
        self.vpl_with("", name, content)
    }

    /// The same, with this `course` pasted in the script.
    fn vpl_with(&self, course: &str, name: &str, content: &[u8]) -> String {
        self.0.write("home/rust-toolchain.toml", "[toolchain]\npath = \"/nowhere\"\n");
        self.0.write(&format!("home/{name}"), content);
        let variables = format!(
            "export VPL_GRADEMAX='20.00000' VPL_SUBFILE0='{name}' VPL_SUBFILES='{name}\n'\n"
        );
        self.0.write("home/vpl_environment.sh", variables);
        let text = script("vpl/vpl_evaluate.sh").replace("/usr/local/", "$PWD/../local/");
        let text = text.replace("course=''", &format!("course='{course}'"));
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
    assert!(json.contains("which is not a 0") && !json.contains("\"score\""), "{json}");
    assert!(json.contains("\"tests\": []") && json.contains("\"output_format\": \"text\""));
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

#[test]
#[ignore = "builds submissions"]
fn where_nothing_confines_the_scripts_mark_our_chapters_and_refuse_an_exam() {
    let machine = Machine::new();
    let course = crate::common::data("classes/exam");
    let pasted =
        finish(Command::new("sh").args(["-c", "tar -cz -C \"$0\" . | base64", &course]), b"").out;
    let sums = fs::read(format!("{course}/../reach/class/Student D/sums.rs")).unwrap();
    let install = |folder: &str, workbook: &str| {
        write_program(
            &machine.0,
            &format!("{folder}/bin/rustc"),
            "#!/bin/sh\nexec \"$OUR_RUSTC\" \"$@\"\n",
        );
        write_program(
            &machine.0,
            &format!("{folder}/bin/workbook"),
            &format!("#!/bin/sh\n{workbook} \"$@\"\n"),
        );
    };
    install("local/cargo", "exec \"$OUR_WORKBOOK\"");
    assert!(machine.vpl_with(&pasted, "sums.rs", &sums).ends_with("Grade :=>> 20\n"));

    // This filter stands for a container without Landlock: the call that tells its version fails.
    let without = r#"
        #include <linux/filter.h>
        #include <sys/prctl.h>
        #include <unistd.h>
        int main(int count, char **words) {
            struct sock_filter steps[] = {{0x20, 0, 0, 0}, {0x15, 0, 1, 444}, {6, 0, 0, 0x50026}, {6, 0, 0, 0x7fff0000}};
            struct sock_fprog filter = {4, steps};
            return prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, 2, &filter) || execv(words[1], words + 1);
        }"#;
    let (source, program) = (machine.0.write("without.c", without), machine.0.path("without"));
    assert_eq!(finish(Command::new("cc").args([&source, "-o", &program]), b"").code, 0);
    for folder in ["local/cargo", "autograder/source/cargo"] {
        install(folder, &format!("exec '{program}' \"$OUR_WORKBOOK\""));
    }
    assert!(machine.vpl("sudoku.rs", &right()).ends_with("Grade :=>> 3\n"));
    let refused = machine.vpl_with(&pasted, "sums.rs", &sums);
    assert!(refused.contains("cannot be confined") && !refused.contains("Grade :=>>"), "{refused}");
    assert!(machine.gradescope(&[("sudoku.rs", &right())]).contains("\"score\": 6,"));
    machine.0.write("autograder/source/course/sums/chapter.txt", "");
    assert!(!machine.gradescope(&[("sudoku.rs", &right())]).contains("\"score\""));
}
