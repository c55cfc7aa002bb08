//! Each slip in `slips.txt` gives one error, with the words after its arrow.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

#[test]
fn a_slip_gives_one_error_that_says_what_to_write() {
    let slips = include_str!("slips.txt").lines().map(|line| line.split_once(" => ").unwrap());
    let mut source = String::new();
    for (number, (slip, _)) in slips.clone().enumerate() {
        let start = "let walk = grid.walk();";
        writeln!(source, "fn slip_{number}(grid: gridcore::Grid<2>) {{ {start} {slip}; }}")
            .unwrap();
    }
    source += "const A: [usize; 2] = [0, 0];\nconst B: [usize; 2] = [1, 1];\n";

    let (folder, gridcore) =
        (Path::new(env!("CARGO_TARGET_TMPDIR")).join("slips"), env!("CARGO_MANIFEST_DIR"));
    let package = "package = { name = 'slips', version = '0.1.0', edition = '2021' }";
    let manifest = format!("{package}\ndependencies.gridcore.path = {gridcore:?}\n[workspace]\n");
    fs::create_dir_all(folder.join("src")).unwrap();
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    fs::write(folder.join("src/lib.rs"), source).unwrap();
    fs::copy(Path::new(gridcore).join("../../Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "check",
        "--offline",
        "--message-format=short",
        "--color=never",
        "--target-dir=target",
    ]);
    let said = String::from_utf8(cargo.current_dir(&folder).output().unwrap().stderr).unwrap();

    for (line, (slip, words)) in (1..).zip(slips) {
        let place = format!("lib.rs:{line}:");
        let errors: Vec<_> =
            said.lines().filter(|it| it.contains(&place) && it.contains("error")).collect();
        assert!(errors.len() == 1 && errors[0].contains(words), "{slip}: {errors:#?}\n{said}");
    }
}
