//! `--show` on the real binary.

use std::io::Write;
use std::process::{Command, Stdio};

#[test]
fn show_draws_the_cows_after_the_answer() {
    let rest = "..........\n".repeat(8);
    let mut command = Command::new(env!("CARGO_BIN_EXE_bucket-brigade"));
    let command = command.arg("--show").stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    write!(child.stdin.take().unwrap(), "BRL.......\n..........\n{rest}").unwrap();
    let shown = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(shown, format!("3\nBRL.......\nCCC.......\n{rest}"));
}
