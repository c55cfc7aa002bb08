//! `check --fixtures` on test data as the judges hand it out.

use std::fs;
use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::ZipWriter;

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
fn check_both(files: &[(&str, &str)]) -> [Outcome; 2] {
    let scratch = echo();
    for (name, text) in files {
        scratch.write(&format!("tests/{name}"), text);
    }
    scratch.zip("tests.zip", files);
    [check(&scratch, "tests"), check(&scratch, "tests.zip")]
}

/// Checks an archive of the test `g1/1` and of links, each a name and a target.
fn check_links(scratch: &Scratch, links: &[(&str, &str)]) -> Outcome {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for name in ["g1/1.in", "g1/1.ans"] {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(b"1").unwrap();
    }
    for (name, target) in links {
        archive.add_symlink(*name, *target, SimpleFileOptions::default()).unwrap();
    }
    check(scratch.write("a.zip", archive.finish().unwrap().into_inner()), "a.zip")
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
        ("input/input0@.txt", "output/output0@.txt"),
        ("x.in.@a", "x.out.@a"),
        ("x.dummy.in.@", "x.dummy.out.@"),
        ("in@.txt", "ans@.txt"),
        ("x.in@", "x.ans@"),
        ("B.@.dat", "B.@.diff"),
        ("I.@.dat", "I.@.diff"),
        ("input@", "output@"),
        ("input0@.txt", "output0@.txt"),
        ("maze_@_input.txt", "maze_@_expected.txt"),
        ("@.in.txt", "@.out.txt"),
        ("in@.dat", "out@.dat"),
        ("input@.in", "output@.out"),
        ("inputs/@.txt", "outputs/@.txt"),
        ("@.in", "@.sol"),
    ];
    let mut files = Vec::new();
    for (folder, (input, answer)) in layouts.iter().enumerate() {
        let right = [(input, "1", "a"), (answer, "1", "a")];
        let wrong = [(input, "2", "b"), (answer, "2", "a")];
        let halves = [(input, "3", "c"), (answer, "4", "c")];
        for (name, number, text) in [right, wrong, halves].concat() {
            files.push((format!("{folder}/{}", name.replace('@', number)), text));
        }
    }
    let files: Vec<_> = files.iter().map(|(name, text)| (name.as_str(), *text)).collect();
    let count = layouts.len();
    for outcome in check_both(&files) {
        let report = outcome.fails().says(&format!("{count} passed, {} failed", 3 * count)).stdout;
        let lines = |verdict| report.lines().filter(|line| line.starts_with(verdict)).count();
        assert_eq!([lines("wrong answer"), lines("bad fixture")], [count, 2 * count], "{report}");
    }
}

#[test]
fn no_files_are_paired_by_a_guess() {
    let scratch = echo();
    let tests = [
        ("in/corner_in.txt", "out/corner_in.txt"),
        ("in/corner_out.txt", "out/corner_out.txt"),
        ("in.in", "in.out"),
        ("out.in", "out.out"),
        ("1.in", "1.out"),
        ("in1.txt", "out1.txt"),
        ("i.dat", "i.diff"),
        ("o.dat", "o.diff"),
    ];
    for (input, answer) in tests {
        scratch.write(&format!("tests/{input}"), input).write(&format!("tests/{answer}"), input);
    }
    scratch.write("tests/input.tex", "a").write("tests/output.tex", "b");
    check(&scratch, "tests").passes().says("8 passed, 0 failed").says("2 in all");

    scratch.zip("a.zip", &[("input1", "1"), ("output01", "1"), ("a.dat", "1"), ("b.diff", "1")]);
    check(&scratch, "a.zip").fails().says("0 passed, 4 failed");
    scratch.zip("a.zip", &[("1.in", "1"), ("1.dat", "2"), ("1.out", "1")]);
    check(&scratch, "a.zip").fails().says("1.dat and 1.in would be the input of one test");
}

#[test]
fn what_is_no_test_is_named_unless_macos_added_it() {
    let files = [
        ("p/data/sample/1.in", "1\n"),
        ("p/data/sample/1.ans", "1\n"),
        ("p/data/sample/1.out", "only for display"),
        ("p/data/sample/._1.in", "resource fork"),
        ("p/data/invalid_input/a.in", "bad"),
        ("p/data/bad/b.in", "bad"),
        ("p/files/tests/validator-tests/01", "bad"),
        ("p/.hidden.in", "1\n"),
        ("p/.DS_Store", ""),
        ("__MACOSX/p/data/sample/._1.ans", "resource fork"),
        ("kattis/problem.yaml", ""),
        ("kattis/attachments/c.in", "bad"),
        ("kattis/data/fuzz/d.in", "bad"),
        ("kattis/data/secret/group/2.in", "2\n"),
        ("kattis/data/secret/group/2.ans", "2\n"),
        ("polygon/stresses/001", "bad"),
        ("polygon/tests/03", "3\n"),
        ("polygon/tests/03.a", "3\n"),
    ];
    for outcome in check_both(&files) {
        let outcome = outcome.passes().says("3 passed, 0 failed").says("9 in all");
        outcome.says("invalid_input/a.in").says("sample/1.out").says(".hidden.in");
    }
}

#[test]
fn an_archive_may_wrap_a_folder_and_hold_windows_paths_and_links() {
    let scratch = echo();
    scratch.zip("a.zip", &[("p\\1.in", "1"), ("p\\1.out", "1"), ("p/invalid/2.in", "bad")]);
    check(&scratch, "a.zip")
        .passes()
        .gives("echo/1", "accepted")
        .gives("echo/invalid/2", "accepted");

    let links = [
        ("g2/1.in", "../g1/1.in"),
        ("g2/1.ans", "../g1/./1.ans"),
        ("deep/g3", "../g2"),
        ("4.in", "deep/g3/../g1/1.in"),
        ("4.ans", "deep/g3/1.ans"),
    ];
    check_links(&scratch, &links).passes().says("4 passed").gives("echo/deep/g3/1", "accepted");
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
            scratch.write(&format!("tests/{case}{number}.in"), input);
            scratch.write(&format!("tests/{case}{number}.out"), bytes);
        }
    }
    (0..3).fold(check(&scratch, "tests").fails().says("3 passed, 3 failed"), |outcome, number| {
        outcome.gives(&format!("echo/right{number}"), "accepted")
    });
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
    for (links, message) in [
        (&[("2.in", outside.to_str().unwrap())][..], "leads out of the archive"),
        (&[("g1/up", ".."), ("2.in", "g1/up/../outside.in")], "leads out of the archive"),
        (&[("a", "b"), ("b", "a")], "in a circle"),
        (&[("g1/again", ".")], "in a circle"),
        (&[("2.in", "g1/2.in")], "leads to nothing"),
    ] {
        check_links(&scratch, links).fails().says(message);
    }
    check(scratch.write("a.zip", "no archive"), "a.zip").fails().says("cannot unpack a.zip");

    // zip writes no such archive, so a name is changed afterwards.
    scratch.zip("a.zip", &[("1.in", "1"), ("1.out", "2"), ("2.out", "1")]);
    let mut bytes = fs::read(scratch.path("a.zip")).unwrap();
    while let Some(name) = bytes.windows(5).position(|window| window == b"2.out") {
        bytes[name] = b'1';
    }
    check(scratch.write("a.zip", bytes), "a.zip").fails().says("two entries of one name");
    #[cfg(windows)]
    {
        check(scratch.zip("a.zip", &[("a/C:1.in", "1")]), "a.zip").fails().says("allows no name");
    }

    // An entry's unpacked size stands 24 bytes into its header in the central directory.
    for (stated, message) in [(2_000_000_000_u32, "more than 1024 MB"), (10, "1.in")] {
        scratch.zip("a.zip", &[("1.in", &"1".repeat(1000))]);
        let mut bytes = fs::read(scratch.path("a.zip")).unwrap();
        let header = bytes.windows(4).position(|window| window == b"PK\x01\x02").unwrap();
        bytes[header + 24..][..4].copy_from_slice(&stated.to_le_bytes());
        check(scratch.write("a.zip", bytes), "a.zip").fails().says("cannot unpack").says(message);
    }
}
