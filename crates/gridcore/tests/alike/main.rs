//! A bundle reads all that the cargo build reads in plain bytes, and reads it alike. With a lone CR
//! it may refuse instead. On the rest it may do as it likes, but must not panic.

#![cfg(feature = "local")]

mod reader;

use std::path::Path;
use std::process::Command;
use std::{env, fs};

use fastrand::Rng;

/// A size and its rows, spaced and folded at random, and then perhaps damaged.
fn text(rng: &mut Rng) -> Vec<u8> {
    let [rows, columns] = [rng.usize(1..5), rng.usize(1..5)];
    let [first, second] = if rng.u8(..8) == 0 { [columns, rows] } else { [rows, columns] };
    let (gap, mark) = (rng.choice(["", " "]).unwrap(), rng.usize(..rows * columns));
    let mut text = format!("{first} {second}");
    for cell in 0..rows * columns {
        let line_end =
            rng.choice(["\n", "\n", "\n", "\n", "\n", " \n", "\n ", " ", " \n\n"]).unwrap();
        text += if cell % columns == 0 { line_end } else { gap };
        text.push(if cell == mark { '2' } else { rng.char('0'..='1') });
    }
    text += rng.choice(["", "\n", "\nnext", " 1", "\n\x1a"]).unwrap();
    for _ in 0..rng.usize(..3) {
        let at = rng.usize(..=text.len());
        match rng.choice(["", "", "\n", " ", "\t", "0", "2", "9", "-", "?", "\0", "\x1a"]).unwrap()
        {
            "" if at < text.len() => drop(text.remove(at)),
            extra => text.insert_str(at, extra),
        }
    }
    let text = text.replace('?', "é").replace('\n', rng.choice(["\n", "\r\n"]).unwrap());
    ("\u{feff}".repeat(rng.usize(..4)) + &text).into_bytes()
}

/// Such a text with a few more CRs, some of them before blanks.
fn text_with_lone_crs(rng: &mut Rng) -> Vec<u8> {
    let mut text = text(rng);
    for _ in 0..rng.usize(1..3) {
        let at = rng.usize(..=text.len());
        text.splice(at..at, rng.choice(["\r", "\r ", "\r\r"]).unwrap().bytes());
    }
    text
}

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Builds the reader and gridcore with no feature in `folder`, and runs it on `texts`.
fn outcomes_in_a_bundle(texts: &[Vec<u8>], folder: &Path) -> String {
    let rustc = |source: &str| {
        let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
        rustc.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join(source));
        rustc.args(["--edition=2021", "-L."]).current_dir(folder);
        rustc
    };
    output_of(rustc("src/lib.rs").args([
        "--crate-type=rlib",
        "--crate-name=gridcore",
        "-Copt-level=1",
    ]));
    output_of(rustc("tests/alike/reader.rs").arg("--extern=gridcore"));
    fs::write(folder.join("texts"), texts.join(&0xff)).unwrap();
    output_of(Command::new(folder.join("reader")).arg(folder.join("texts")))
}

/// Compares the builds wherever the cargo build reads a text, unless `is_excused` holds for the
/// bundle's outcome.
fn compare(name: &str, text: fn(&mut Rng) -> Vec<u8>, is_excused: fn(&str) -> bool) {
    let texts: Vec<_> = (0..4000).map(|seed| text(&mut Rng::with_seed(seed))).collect();
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(&folder).unwrap();
    let bundled = outcomes_in_a_bundle(&texts, &folder);
    let (mut bundled, mut read) = (bundled.lines(), [0; reader::CALLS]);
    for text in &texts {
        for (call, strict) in reader::outcomes(text).iter().enumerate() {
            let lenient = bundled.next().unwrap();
            if strict.starts_with("read") && !is_excused(lenient) {
                assert_eq!(lenient, strict, "call {call} on {}", text.escape_ascii());
                read[call] += 1;
            }
        }
    }
    assert!(read.iter().all(|&texts| texts > 100), "the calls read only {read:?} texts");
}

#[test]
fn a_bundle_reads_whatever_the_cargo_build_reads() {
    compare("alike", text, |_| false);
}

#[test]
fn a_lone_cr_never_makes_a_bundle_read_other_values() {
    compare("alike-crs", text_with_lone_crs, |outcome| outcome.starts_with("refused"));
}
