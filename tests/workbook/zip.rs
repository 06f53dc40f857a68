//! Zip archives. Those of `tests/data/zip` were written by Python's `zipfile` and by Info-ZIP, from
//! the contents that `lines` and `noise` compute again here.

use std::fs;
use std::io::{self, Cursor};
use std::process::Command;

use crate::zip::{self, EntryKind};
use backtracking::support::random::Random;

use super::common::{Scratch, data, finish};

fn lines(count: usize) -> Vec<u8> {
    (0..count).flat_map(|k| format!("{k} squared is {}\n", k * k % 1000).into_bytes()).collect()
}

fn noise(count: usize) -> Vec<u8> {
    let next = |x: &u64| Some((x * 1_103_515_245 + 12_345) % (1 << 31));
    std::iter::successors(Some(1), next).skip(1).take(count).map(|x| (x >> 16) as u8).collect()
}

fn sample(name: &str) -> Vec<u8> {
    fs::read(data(&format!("zip/{name}.zip"))).unwrap()
}

/// An entry's name, and its content or its error.
type Extracted = (String, Result<Vec<u8>, String>);

fn unzip(bytes: &[u8]) -> io::Result<Vec<Extracted>> {
    let mut archive = Cursor::new(bytes);
    let entries = zip::entries(&mut archive)?;
    let extract = |entry: zip::Entry| {
        let mut content = Vec::new();
        let outcome = entry.extract(&mut archive, &mut content);
        assert!(content.len() as u64 <= entry.size);
        (entry.name, outcome.map(|()| content).map_err(|error| error.to_string()))
    };
    Ok(entries.into_iter().map(extract).collect())
}

fn zipped(files: &[(&str, Vec<u8>)]) -> Vec<u8> {
    let mut bytes = Vec::new();
    zip::write(files.iter().cloned(), &mut bytes).unwrap();
    bytes
}

fn whole(files: &[(&str, Vec<u8>)]) -> Vec<Extracted> {
    files.iter().map(|(name, content)| (name.to_string(), Ok(content.clone()))).collect()
}

fn names(bytes: &[u8]) -> Vec<String> {
    unzip(bytes).unwrap().into_iter().map(|(name, _)| name).collect()
}

#[test]
fn what_other_programs_wrote_is_read() {
    let each_kind_of_block = [
        ("empty", vec![]),
        ("short", lines(2)),
        ("lines", lines(60)),
        ("noise", noise(200)),
        ("stored", lines(3)),
    ];
    assert_eq!(unzip(&sample("python")).unwrap(), whole(&each_kind_of_block));
    let far_copies = [noise(500), lines(1500), vec![b'a'; 4000]].concat().repeat(7);
    assert!(unzip(&sample("long")).unwrap() == whole(&[("long", far_copies)]));
    assert_eq!(unzip(&sample("zip64")).unwrap()[..1], whole(&[("lines", lines(60))]));
    assert_eq!(zip::entries(&mut Cursor::new(sample("zip64"))).unwrap()[1].kind, EntryKind::Link);
    let moodles = unzip(&fs::read(data("moodle/accents.zip")).unwrap()).unwrap();
    assert_eq!(moodles[..1], whole(&[("Élève É_11_assignsubmission_file/tp.pdf", b"x".into())]));
}

#[test]
fn names_keep_their_accents_and_stay_inside_the_folder() {
    // In code page 437, in an extra field, and in UTF-8 without its flag.
    assert_eq!(names(&sample("names")), ["Élève/tp.rs", "Łukasz.rs", "Zoé.rs"]);
    let outside = ["../a", "/b", "C:\\c", "d/../../e", "./f//g", ".."].map(|name| (name, vec![]));
    assert_eq!(names(&zipped(&outside)), ["a", "b", "C_/c", "d/e", "f/g"]);
}

#[test]
fn what_is_not_read_is_refused_by_name_and_spoils_nothing_else() {
    let methods = unzip(&sample("methods")).unwrap();
    assert!(methods[0].1.as_ref().unwrap_err().contains("compressed with bzip2"));
    assert!(methods[1].1.as_ref().unwrap_err().contains("compressed with LZMA"));
    assert_eq!(methods[2].1, Ok(lines(3)));
    assert_eq!(unzip(&sample("encrypted")).unwrap()[0].1, Err("it is encrypted".into()));

    let patched = |mut bytes: Vec<u8>, record: &[u8], offset: usize, number: u32| {
        let at = bytes.windows(4).position(|start| start == record).unwrap() + offset;
        bytes[at..at + 4].copy_from_slice(&number.to_le_bytes());
        unzip(&bytes).map_err(|error| error.to_string()).and_then(|files| files[0].1.clone())
    };
    for (record, offset, number, words) in [
        (b"PK\x01\x02", 24, 10, "longer than it says"),
        (b"PK\x01\x02", 24, 2 << 30, "limit of 1 GB"),
        (b"PK\x01\x02", 16, 0, "checksum"),
        (b"PK\x05\x06", 12, 65 << 20, "limit of 64 MB"),
        (b"PK\x05\x06", 4, 1, "split archive"),
    ] {
        assert!(patched(sample("long"), record, offset, number).unwrap_err().contains(words));
    }
    let too_many = zip::write((0..65_535).map(|_| ("a", "")), io::sink());
    assert!(too_many.unwrap_err().to_string().contains("65,534 files"));
}

#[test]
fn a_damaged_archive_gives_an_error_or_a_true_content() {
    let (mut random, mut refused, mut spared) = (Random::new(12), 0, 0);
    for name in ["python", "zip64", "names"] {
        let sound = sample(name);
        let contents: Vec<_> = unzip(&sound).unwrap().into_iter().map(|file| file.1).collect();
        for _ in 0..1000 {
            let mut bytes = sound.clone();
            for _ in 0..=random.below(3) {
                let at = random.below(bytes.len());
                match random.below(20) {
                    0 => bytes.truncate(at + 1),
                    1 => bytes.insert(at, random.bits() as u8),
                    2..5 => bytes[at..].iter_mut().take(8).for_each(|byte| *byte = 0xFF),
                    5..10 => bytes[at] = random.bits() as u8,
                    _ => bytes[at] ^= 1 << random.below(8),
                }
            }
            for (name, content) in unzip(&bytes).unwrap_or_default() {
                assert!(name.split('/').all(|part| !["", ".."].contains(&part)), "{name}");
                assert!(content.is_err() || contents.contains(&content), "{bytes:?}");
                *(if content.is_ok() { &mut spared } else { &mut refused }) += 1;
            }
        }
    }
    assert!(refused > 500 && spared > 2000, "{refused} {spared}");
}

#[test]
#[ignore = "needs zip and unzip"]
fn info_zip_reads_what_we_write_and_we_read_what_it_writes() {
    let (scratch, mut random) = (Scratch::new(), Random::new(7));
    let mut content = || -> Vec<u8> {
        let piece = |_| [lines, noise][random.below(2)](1 << random.below(16));
        (0..12).flat_map(piece).collect()
    };
    let files = [("Élève É/tp.rs", content()), ("b", content()), ("empty", vec![])];
    scratch.write("ours.zip", zipped(&files));
    let run = |program: &str, args: &[&str]| {
        let mut command = Command::new(program);
        let ran = finish(command.args(args).current_dir(&scratch.0).env("LC_ALL", "C.UTF-8"), b"");
        assert_eq!(ran.code, 0, "{ran:#?}");
    };
    run("unzip", &["ours.zip"]);
    for level in ["-0", "-1", "-6", "-9"] {
        let name = format!("level{level}.zip");
        run("zip", &[level, &name, files[0].0, files[1].0, files[2].0]);
        assert!(unzip(&fs::read(scratch.path(&name)).unwrap()).unwrap() == whole(&files));
    }
}
