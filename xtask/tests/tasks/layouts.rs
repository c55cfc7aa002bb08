//! `check --fixtures` on test data as the judges hand it out.

use std::fs;

use crate::scratch::{Outcome, Scratch, ECHO};

fn echo() -> Scratch {
    let scratch = Scratch::new();
    scratch.solver("echo", "", ECHO);
    scratch
}

fn check(scratch: &Scratch, path: &str) -> Outcome {
    scratch.xtask(&["check", "echo", "--fixtures", path])
}

/// Checks these files twice: in a folder, and in an archive.
fn check_both(scratch: &Scratch, files: &[(&str, &str)]) -> [Outcome; 2] {
    let _ = fs::remove_dir_all(scratch.path("data"));
    for (name, text) in files {
        scratch.write(&format!("data/{name}"), text);
    }
    scratch.zip("data.zip", files);
    [check(scratch, "data"), check(scratch, "data.zip")]
}

#[test]
fn each_layout_pairs_every_input_with_its_own_answer() {
    // `@` stands for a test's number.
    let layouts = [
        ("@.in", "@.out"),
        ("data/secret/@.in", "data/secret/@.ans"),
        ("T@.IN", "t@.Out"),
        ("in/x@.txt", "out/x@.txt"),
        ("A/IN/x@.TXT", "A/Out/X@.txt"),
        ("in/x@.in", "out/x@.out"),
        ("in/x@.in", "out/x@.in"),
        ("in/x@", "out/x@"),
        ("out/@.in", "out/@.out"),
        ("tests/0@", "tests/0@.a"),
        ("0@", "0@.A"),
        ("I.@", "O.@"),
        ("maze/i.@", "maze/o.@"),
    ];
    let scratch = echo();
    for (input, answer) in layouts {
        let numbered = |name: &str| ["1", "2", "3", "4"].map(|number| name.replace('@', number));
        let (inputs, answers) = (numbered(input), numbered(answer));
        let right = [(&*inputs[0], "1\n"), (&*answers[0], "1\n")];
        let wrong = [(&*inputs[1], "2\n"), (&*answers[1], "1\n")];
        let halves = [(&*inputs[2], "3\n"), (&*answers[3], "3\n")];
        for outcome in check_both(&scratch, &[right, wrong, halves].concat()) {
            let report = outcome.fails().says("1 passed, 3 failed").says("wrong answer").stdout;
            assert_eq!(report.matches("bad fixture").count(), 2, "{report}");
        }
    }
}

#[test]
fn what_is_no_test_is_named_unless_macos_added_it() {
    let files = [
        ("p/data/sample/1.in", "1\n"),
        ("p/data/sample/1.ans", "1\n"),
        ("p/data/sample/._1.in", "resource fork"),
        ("p/data/invalid_input/a.in", "bad"),
        ("p/data/invalid_output/b.out", "x"),
        ("p/files/tests/validator-tests/01", "bad"),
        ("p/.hidden.in", "1\n"),
        ("p/input7.txt", "1\n"),
        ("p/.DS_Store", ""),
        ("__MACOSX/p/data/sample/._1.ans", "resource fork"),
    ];
    for outcome in check_both(&echo(), &files) {
        let outcome = outcome.passes().says("1 passed, 0 failed").says("5 in all");
        outcome.says("invalid_input/a.in").says("b.out").says(".hidden.in").says("input7.txt");
    }
}

#[test]
fn a_zipped_folder_keeps_its_invalid_inputs_and_windows_paths_work() {
    let scratch = echo();
    scratch.zip("a.zip", &[("p\\1.in", "1"), ("p\\1.out", "1"), ("p/invalid/2.in", "bad")]);
    check(&scratch, "a.zip")
        .passes()
        .gives("echo/1", "accepted")
        .gives("echo/invalid/2", "accepted");
}

#[test]
fn expected_files_are_decoded() {
    let scratch = echo();
    let units = || "\u{feff}é\r\n".encode_utf16();
    let saved: [Vec<u8>; 3] = [
        "\u{feff}é\r\n".into(),
        units().flat_map(u16::to_le_bytes).collect(),
        units().flat_map(u16::to_be_bytes).collect(),
    ];
    for (number, bytes) in saved.iter().enumerate() {
        for (case, input) in [("right", "é\n"), ("wrong", "e\n")] {
            scratch.write(&format!("{case}/{number}.in"), input);
            scratch.write(&format!("{case}/{number}.out"), bytes);
        }
    }
    check(&scratch, "right").passes().says("3 passed");
    check(&scratch, "wrong").fails().says("0 passed, 3 failed");
}

#[test]
fn bad_archives_are_refused() {
    let scratch = echo();
    let outside = scratch.path("outside.in");
    for name in ["../outside.in", "a/../../outside.in", "..\\outside.in", outside.to_str().unwrap()]
    {
        scratch.zip("a.zip", &[(name, "1")]);
        check(&scratch, "a.zip").fails().says("leads out of the archive");
    }
    assert!(!outside.exists());
    check(scratch.write("a.zip", "no archive"), "a.zip").fails().says("cannot unpack a.zip");

    // An entry's unpacked size stands 24 bytes into its header in the central directory.
    for (stated, message) in [(2_000_000_000_u32, "more than 1024 MB"), (10, "1.in")] {
        scratch.zip("a.zip", &[("1.in", &"1".repeat(1000))]);
        let mut bytes = fs::read(scratch.path("a.zip")).unwrap();
        let header = bytes.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
        bytes[header + 24..][..4].copy_from_slice(&stated.to_le_bytes());
        check(scratch.write("a.zip", bytes), "a.zip").fails().says("cannot unpack").says(message);
    }
}
