//! `-o` never loses work, and never leaves half a file.

use super::echo;
use crate::scratch::{Outcome, Scratch};

fn bundle_to(scratch: &Scratch, file: &str) -> Outcome {
    scratch.xtask(&["bundle", "echo", "--no-proof", "-o", file])
}

#[test]
fn only_an_empty_file_or_an_unedited_bundle_is_replaced() {
    let scratch = echo("echo");
    let bundle = scratch.xtask(&["bundle", "echo", "--no-proof"]).passes().stdout;
    let saved_on_windows = format!("\u{feff}{}", bundle.trim_end().replace('\n', "\r\n"));
    for harmless in [String::new(), saved_on_windows] {
        bundle_to(scratch.write("out.rs", harmless), "out.rs").passes();
        assert_eq!(scratch.read("out.rs"), bundle);
    }
    for work in [
        "fn main() {}\n".into(),
        "int main() { return 0; }".into(),
        bundle.replace("bad", "odd"),
        format!("// Accepted.\n{bundle}"),
        format!("{bundle}fn helper() {{}}\n"),
        format!("{} and a note\n", bundle.trim_end()),
    ] {
        bundle_to(scratch.write("out.rs", &work), "out.rs").fails().says("--force");
        assert_eq!(scratch.read("out.rs"), work);
    }
    scratch.xtask(&["bundle", "echo", "--no-proof", "-o", "out.rs", "--force"]).passes();
    assert_eq!(scratch.read("out.rs"), bundle);
}

#[test]
fn a_bad_destination_is_refused_before_the_solver_is_read() {
    let scratch = echo("echo");
    scratch.solver("echo", "", "fn main( {").write("brute.rs", b"// caf\xe9");
    bundle_to(&scratch, "brute.rs").fails().says("not an unedited bundle");
    bundle_to(&scratch, "missing/out.rs").fails().says("there is no folder");
    bundle_to(&scratch, "crates").fails().says("is a folder");
    bundle_to(&scratch, "missing/").fails().says("is a folder");
}

#[test]
fn a_file_that_is_edited_while_the_bundle_is_tested_is_kept() {
    let scratch = echo("echo");
    let editor =
        format!("fn main() {{ std::fs::write({:?}, \"work\").unwrap() }}", scratch.path("out.rs"));
    scratch.solver("echo", "", &editor).fixture("fixtures/echo/one", "", "");
    scratch.xtask(&["bundle", "echo", "-o", "out.rs"]).fails().says("not an unedited bundle");
    assert_eq!(scratch.read("out.rs"), "work");
}

#[cfg(unix)]
#[test]
fn a_file_is_swapped_whole_through_its_link_and_a_stream_is_appended_to() {
    use std::fs;
    use std::os::unix::fs::symlink;

    let scratch = echo("echo");
    symlink("out.rs", scratch.path("link.rs")).unwrap();
    bundle_to(&scratch, "link.rs").fails().says("leads nowhere");
    bundle_to(scratch.write("out.rs", "work"), "link.rs").fails().says("not an unedited bundle");

    // A write in place, which a full disk would cut off, would show in the second name.
    fs::hard_link(scratch.write("out.rs", "").path("out.rs"), scratch.path("older")).unwrap();
    bundle_to(&scratch, "link.rs").passes();
    assert!(scratch.path("link.rs").is_symlink());
    assert_eq!(scratch.read("older"), "");

    let log = fs::File::options().append(true).open(scratch.write("log", "first\n").path("log"));
    let mut xtask = scratch.command(env!("CARGO_BIN_EXE_xtask"));
    xtask.args(["bundle", "echo", "--no-proof", "-o", "/dev/stdout"]).stdout(log.unwrap());
    Outcome::of(&mut xtask).passes();
    assert_eq!(scratch.read("log"), format!("first\n{}", scratch.read("out.rs")));
}
