//! Installing, as users do. It builds the crate twice, so only `cargo test -- --ignored` runs it.
#![cfg(unix)]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::{Ran, Scratch, files_under, finish};

fn succeed(folder: &Path, words: &[&str]) -> Ran {
    let ran = finish(
        Command::new(words[0]).args(&words[1..]).current_dir(folder).env_remove("CARGO_TARGET_DIR"),
        b"",
    );
    assert_eq!(ran.code, 0, "{words:?}: {}", ran.err);
    ran
}

/// Unpacks what `cargo package` makes.
fn unpacked(scratch: &Scratch) -> PathBuf {
    let package = [
        "cargo",
        "package",
        "--no-verify",
        "--allow-dirty",
        "--offline",
        "--target-dir",
        &scratch.path("target"),
    ];
    succeed(Path::new(env!("CARGO_MANIFEST_DIR")), &package);
    let name = concat!(env!("CARGO_PKG_NAME"), "-", env!("CARGO_PKG_VERSION"));
    succeed(&scratch.0, &["tar", "xzf", &format!("target/package/{name}.crate")]);
    scratch.0.join(name)
}

/// Installs from `origin`, removes the `sources`, and uses the binaries.
fn install_and_use(scratch: &Scratch, origin: &[&str], sources: &Path) {
    // Without optimisation, which would only make this test slow.
    let (home, build) = (format!("CARGO_HOME={}", scratch.path("home")), scratch.path("target"));
    let install = [
        "env",
        &home,
        "cargo",
        "install",
        "--debug",
        "--config",
        "profile.dev.opt-level=0",
        "--target-dir",
        &build,
    ];
    succeed(&scratch.0, &[&install, origin].concat());
    succeed(&scratch.0, &["chmod", "-R", "u+w", "."]);
    fs::remove_dir_all(sources).unwrap();
    fs::remove_dir_all(build).unwrap();

    let installed = |name: &str| scratch.path(&format!("home/bin/{name}"));
    assert_eq!(
        succeed(&scratch.0, &[&installed("queens"), "--html", "page.html"]).figure("solutions"),
        92
    );
    succeed(&scratch.0, &[&installed("workbook"), "new", "ma copie", "--chapters", "all"]);
    let steps = finish(
        Command::new("cargo")
            .arg("test")
            .current_dir(scratch.path("ma copie"))
            .env_remove("CARGO_TARGET_DIR"),
        b"",
    );
    assert!(
        steps.out.lines().last().is_some_and(|line| line.starts_with("score: 0/")),
        "{steps:#?}"
    );
    assert!(steps.out.lines().count() < 34 && !steps.err.contains("warning"), "{steps:#?}");
}

#[test]
#[ignore = "builds the crate"]
fn the_package_installs_even_read_only_and_with_windows_line_endings() {
    let scratch = Scratch::new();
    let sources = unpacked(&scratch);
    for path in files_under(&sources.join("src"))
        .into_iter()
        .chain(files_under(&sources.join("course")))
        .chain([sources.join("exercises.md")])
    {
        fs::write(&path, fs::read_to_string(&path).unwrap().replace('\n', "\r\n")).unwrap();
    }
    succeed(&sources, &["chmod", "-R", "a-w", "."]);
    install_and_use(&scratch, &["--path", sources.to_str().unwrap()], &sources);
}

#[test]
#[ignore = "builds the crate"]
fn a_git_repository_installs() {
    let scratch = Scratch::new();
    let sources = unpacked(&scratch);
    fs::rename(sources.join("Cargo.toml.orig"), sources.join("Cargo.toml")).unwrap();
    succeed(&sources, &["git", "init", "-q"]);
    succeed(&sources, &["git", "add", "."]);
    succeed(
        &sources,
        &[
            "git",
            "-c",
            "user.name=test",
            "-c",
            "user.email=test@example.org",
            "commit",
            "-qm",
            "Test",
        ],
    );
    install_and_use(&scratch, &["--git", &format!("file://{}", sources.display())], &sources);
}
