//! Verdicts on a program that really is wrong, slow, greedy and crashing.

use crate::scratch::Scratch;

/// Misbehaves as its input says.
pub const ROGUE: &str = r#"
    use std::{hint::black_box, process, thread, time::Duration};

    fn recurse(kilobytes: usize) {
        let frame = [1u8; 1000];
        black_box(&frame);
        if kilobytes > 0 { recurse(kilobytes - 1) }
        black_box(&frame);
    }

    fn main() {
        let hang = || thread::sleep(Duration::from_secs(60));
        if std::env::args().len() > 1 {
            return hang();
        }
        let order = std::io::read_to_string(std::io::stdin()).unwrap();
        match order.as_str() {
            "panic" => panic!("out of cheese"),
            "abort" => process::abort(),
            "refuse" => { eprintln!("no"); process::exit(1) }
            "refuse quietly" => process::exit(1),
            "answer and fail" => { println!("ok"); process::exit(3) }
            "spin" => loop { black_box(()) },
            "sleep" => hang(),
            "flood" => loop { print!("{}", "y".repeat(1 << 16)) },
            "flood stderr" => loop { eprint!("{}", "y".repeat(1 << 16)) },
            "print a lot" => print!("{}", "y".repeat(1 << 20).repeat(12)),
            "hoard" => loop { black_box(vec![1u8; 1 << 20]).leak(); },
            "spike" => { black_box(vec![1u8; 40 << 20]); println!("ok") }
            "recurse 40" => { recurse(40_000); println!("ok") }
            "recurse 80" => { recurse(80_000); println!("ok") }
            "spawn" | "spawn and hang" => {
                let me = std::env::current_exe().unwrap();
                let child = process::Command::new(me).arg("child").spawn().unwrap();
                std::fs::write("pid.new", child.id().to_string()).unwrap();
                std::fs::rename("pid.new", "pid").unwrap();
                if order != "spawn" { hang() }
            }
            text => print!("{text}"),
        }
    }"#;

pub fn rogue(limits: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.solver("rogue", &format!("[package.metadata.limits]\n{limits}"), ROGUE);
    scratch
}

pub const CHECK: &[&str] = &["check", "rogue", "--fixtures", "cases"];

#[test]
fn answers_crashes_and_refusals() {
    let cases = [
        ("right", "ok\n", "accepted"),
        ("wrong", "no\n", "wrong answer"),
        ("silent", "", "wrong answer"),
        ("trailing-space", "ok \n", "presentation error"),
        ("no-line-end", "ok", "presentation error"),
        ("crlf", "ok\r\n", "presentation error"),
        ("panic", "panic", "runtime error"),
        ("abort", "abort", "runtime error"),
        ("refusal", "refuse", "runtime error"),
        ("bad-status", "answer and fail", "runtime error"),
        ("flood", "flood", "wrong answer"),
        ("flood-stderr", "flood stderr", "wrong answer"),
        ("invalid/refused", "refuse", "accepted"),
        ("invalid/no-message", "refuse quietly", "wrong answer"),
        ("invalid/answered", "ok\n", "wrong answer"),
        ("invalid/panic", "panic", "runtime error"),
    ];
    let scratch = rogue("time-ms = 30000");
    for (name, input, _) in cases {
        scratch.write(&format!("cases/{name}.in"), input);
        if !name.starts_with("invalid/") {
            scratch.write(&format!("cases/{name}.out"), "ok\n");
        }
    }
    scratch.fixture("cases/invalid/lost-answers", "refuse", "ok\n");

    let mut outcome = scratch.xtask(CHECK).fails();
    for (name, _, verdict) in cases {
        outcome = outcome.gives(&format!("rogue/{name}"), verdict);
    }
    let outcome = outcome.gives("rogue/invalid/lost-answers", "wrong answer");
    let outcome = outcome.says("+ ok·↵").says(r"+ ok\r↵").says("out of cheese");
    assert!(outcome.stdout.ends_with("\n2 passed, 15 failed\n"), "{}", outcome.stdout);
    assert!(!outcome.stdout.contains('\x1b'), "colour in a pipe");
}

#[test]
fn slow_programs_are_stopped() {
    let scratch = rogue("time-ms = 100");
    scratch.fixture("cases/spin", "spin", "").fixture("cases/sleep", "sleep", "");
    let outcome = scratch.xtask(CHECK).fails().says("more than 100 ms");
    outcome.gives("rogue/spin", "time limit").gives("rogue/sleep", "time limit");
}

#[cfg(target_os = "linux")]
mod linux {
    use crate::verdicts::{rogue, CHECK};

    #[test]
    fn greedy_programs_are_caught_and_frugal_ones_are_not() {
        let scratch = rogue("time-ms = 30000\nmemory-mb = 20");
        scratch.fixture("cases/a-hoard", "hoard", "").fixture("cases/b-spike", "spike", "ok\n");
        // Comparing this one takes xtask itself past the limit, which the next must not inherit.
        scratch.fixture("cases/c-long", "print a lot", &"y".repeat(12 << 20));
        scratch.fixture("cases/d-frugal", "ok\n", "ok\n");
        (scratch.xtask(CHECK).fails())
            .gives("rogue/a-hoard", "memory limit")
            .gives("rogue/b-spike", "memory limit")
            .gives("rogue/c-long", "accepted")
            .gives("rogue/d-frugal", "accepted");
    }

    #[test]
    fn the_stack_is_as_large_as_the_memory_limit() {
        let scratch = rogue("time-ms = 30000\nmemory-mb = 64");
        scratch.fixture("fixtures/rogue/deep", "recurse 40", "ok\n");
        scratch.xtask(&["check", "rogue"]).passes();
        scratch.xtask(&["bundle", "rogue"]).passes();
        scratch.fixture("cases/too-deep", "recurse 80", "ok\n");
        scratch.xtask(CHECK).fails().gives("rogue/too-deep", "memory limit");
    }
}
