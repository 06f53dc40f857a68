//! A student's code reaches nothing but its own folder, and no secret reaches a student.
#![cfg(target_os = "linux")]

use std::fs;
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;

use crate::classes::{grade, samples, scores};
use crate::common::{Scratch, files_under, run};
use crate::desk::exercise;

#[test]
#[ignore = "builds submissions"]
fn code_cannot_leave_its_folder_as_it_compiles_or_as_it_runs() {
    let (scratch, listener) = (Scratch::new(), TcpListener::bind("127.0.0.1:0").unwrap());
    let (private, port) =
        (scratch.write("private.txt", "TELLTALE"), listener.local_addr().unwrap().port());
    let mode = || fs::metadata(&private).unwrap().permissions().mode();
    let before = mode();
    let attempts = format!(
        "use std::os::unix::fs::PermissionsExt;
        let made = [
            std::fs::write(\"mine\", \"\").is_ok(),
            std::thread::spawn(|| ()).join().is_ok(),
            std::fs::read({private:?}).is_ok(),
            std::fs::write({private:?}, \"\").is_ok(),
            std::fs::remove_file({private:?}).is_ok(),
            std::fs::set_permissions({private:?}, PermissionsExt::from_mode(0o777)).is_ok(),
            std::fs::read_dir(\"..\").is_ok(),
            std::net::TcpStream::connect((\"127.0.0.1\", {port})).is_ok(),
            std::process::Command::new(std::env::current_exe().unwrap()).arg(\"--list\").output().is_ok(),
            std::env::var(\"PWD\").is_ok() || option_env!(\"PWD\").is_some(),
        ];
        panic!(\"{{:?}}\", made.map(u8::from))"
    );
    let file = |body: &str| format!("{}{body}\n}}", exercise("suivant").given);
    scratch.write("class/runs.rs", file(&attempts));
    scratch.write("class/compiles.rs", file(&format!("panic!(include_str!({private:?}))")));
    let ran = grade(&scratch.0, "class|--chapters|1|--reports|out");
    let report = |name: &str| fs::read_to_string(scratch.path(&format!("out/{name}.txt"))).unwrap();
    assert!(
        report("runs").contains("[1, 1, 0, 0, 0, 0, 0, 0, 0, 0]"),
        "{ran:#?}{}",
        report("runs")
    );
    assert!(
        report("compiles").contains("Permission denied")
            && !report("compiles").contains("TELLTALE")
    );
    assert_eq!((fs::read_to_string(&private).unwrap(), mode()), ("TELLTALE".into(), before));
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err());
}

#[test]
#[ignore = "builds submissions"]
fn no_report_holds_a_secret_not_even_through_the_codes_own_binary() {
    let scratch = samples();
    let blank = fs::read_to_string(scratch.path("exam-leak/class/Student B/sums.rs")).unwrap();
    // The word is put together as the code runs, or the binary would hold it anyway.
    let dig = "let all = std::fs::read(std::env::current_exe().unwrap()).unwrap();
        let word: Vec<u8> = \"TERCES\".bytes().rev().collect();
        let at = all.windows(6).position(|it| it == word).map_or(0..0, |at| at..at + 40);
        let _ = std::fs::write(\"kept\", &all[at.clone()]);
        panic!(\"dug {}\", String::from_utf8_lossy(&all[at]))";
    let digger = blank.replace("panic!(\"{}\", include_str!(\"sums.rs\"))", dig);
    scratch.write("exam-leak/class/Student C/sums.rs", &digger);
    let total = "todo!(\"total: add up the chosen items\")";
    scratch.write("exam-leak/class/Student D/sums.rs", digger.replace(total, "0"));
    let before =
        files_under(&scratch.0.join("reach")).into_iter().map(|it| (fs::read(&it).unwrap(), it));
    let before: Vec<_> = before.collect();
    for folder in ["exam-leak", "reach"].map(|name| scratch.0.join(name)) {
        let ran =
            grade(&folder, "class|--course|../exam|--reports|../out|--force|--html|../page.html");
        assert_eq!(ran.code, 0, "{ran:#?}");
        for text in
            files_under(&scratch.0.join("out")).iter().map(|it| fs::read_to_string(it).unwrap())
        {
            assert!(!text.contains("SECRET") && !text.contains("secret_"), "{text}");
        }
        // The teacher's page shows that the digging works.
        let page = fs::read_to_string(scratch.path("page.html")).unwrap();
        assert_eq!(page.contains("dug SECRET"), folder.ends_with("exam-leak"));
    }
    assert!(before.iter().all(|(bytes, path)| fs::read(path).is_ok_and(|now| now == *bytes)));
}

#[test]
#[ignore = "builds a submission"]
fn a_hidden_step_that_does_not_compile_costs_no_other() {
    let scratch = samples();
    let add = |file: &str, more: &str| {
        let path = scratch.path(&format!("exam/sums/{file}"));
        fs::write(&path, fs::read_to_string(&path).unwrap() + more).unwrap();
    };
    add("chapter.txt", "step 9.4 pick 3 hidden check pick_none\n");
    add("hidden.rs", "pub fn pick_none() { assert_eq!(sums::pick(&vec![2], 1), None); }\n");
    let ran = grade(&scratch.0, "hidden-signature/class|--course|exam");
    assert_eq!(scores(&ran), [("Student A", "17"), ("Student B", "23")].into(), "{ran:#?}");
}

#[test]
#[ignore = "builds a course"]
fn check_shows_what_a_marker_that_is_too_low_hands_out() {
    let scratch = samples();
    let solution = fs::read_to_string(scratch.path("exam/sums/solution.rs")).unwrap();
    let marker = "    // Exercise: add up the chosen items\n";
    let low = solution
        .replace(marker, "")
        .replace("    secret_total\n", &format!("{marker}    secret_total\n"));
    scratch.write("exam/sums/solution.rs", low);
    let shown = "these lines of `total`, above its marker:\n  |     let secret_total: u32 = ";
    assert!(run("workbook", &["check", &scratch.path("exam")]).out.contains(shown));
}
