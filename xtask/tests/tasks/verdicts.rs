//! Verdicts on a Rust program that really is greedy or panics.
//! The referee's own tests have the rest.

use crate::scratch::{wait_until, Scratch};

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
        let hang = || thread::sleep(Duration::from_secs(200));
        if std::env::args().len() > 1 {
            // On every system, the lock is free once this process is gone.
            let lock = std::fs::File::create("lock").unwrap();
            lock.lock().unwrap();
            std::fs::write("locked", "").unwrap();
            return hang();
        }
        let order = std::io::read_to_string(std::io::stdin()).unwrap();
        match order.as_str() {
            "panic" => { eprint!("{}", "debug\n".repeat(50)); panic!("out of cheese") }
            "warn" => eprintln!("{}warning: text is left", "debug\n".repeat(50)),
            "print a lot" => (0..18).for_each(|_| print!("{}", "y".repeat(1 << 20))),
            "hoard" => loop { black_box(vec![1u8; 1 << 20]).leak(); },
            "spike" => { black_box(vec![1u8; 40 << 20]); println!("ok") }
            "recurse 40" => { recurse(40_000); println!("ok") }
            "recurse 160" => { recurse(160_000); println!("ok") }
            "spawn" | "spawn and hang" => {
                let me = std::env::current_exe().unwrap();
                let child = process::Command::new(me).arg("child").spawn().unwrap();
                while !std::fs::exists("locked").unwrap() { thread::yield_now() }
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
fn a_panic_and_a_warning_are_shown() {
    let scratch = rogue("time-ms = 30000");
    scratch.fixture("cases/panic", "panic", "").fixture("cases/warn", "warn", "");
    scratch.fixture("cases/spaced", "ok \n", "ok\n");
    let outcome = (scratch.xtask(CHECK).fails())
        .gives("rogue/panic", "runtime error")
        .says("out of cheese")
        .gives("rogue/warn", "accepted")
        .says("text is left")
        .gives("rogue/spaced", "presentation error")
        .says("+ ok·↵");
    assert!(outcome.stdout.ends_with("\n1 passed, 2 failed\n"), "{}", outcome.stdout);
    assert!(!outcome.stdout.contains('\x1b'), "colour in a pipe");
}

#[test]
fn a_solvers_children_end_with_it() {
    let scratch = rogue("time-ms = 30000");
    scratch.fixture("cases/a", "spawn", "").xtask(CHECK).passes();
    let lock = std::fs::File::open(scratch.path("lock")).unwrap();
    wait_until("the child is gone", || lock.try_lock().is_ok());
}

#[cfg(not(target_os = "macos"))]
mod memory {
    use crate::verdicts::{rogue, CHECK};

    #[test]
    fn greedy_programs_are_caught_and_frugal_ones_are_not() {
        let scratch = rogue("time-ms = 30000\nmemory-mb = 30");
        scratch.fixture("cases/a-hoard", "hoard", "").fixture("cases/b-spike", "spike", "ok\n");
        // Comparing this one takes xtask itself past the limit, which the next must not inherit.
        scratch.fixture("cases/c-long", "print a lot", &"y".repeat(18 << 20));
        scratch.fixture("cases/d-frugal", "ok\n", "ok\n");
        (scratch.xtask(CHECK).fails())
            .gives("rogue/a-hoard", "memory limit")
            .gives("rogue/b-spike", "memory limit")
            .gives("rogue/c-long", "accepted")
            .gives("rogue/d-frugal", "accepted");
    }

    #[test]
    fn only_the_memory_limit_bounds_recursion() {
        let scratch = rogue("time-ms = 30000\nmemory-mb = 64");
        scratch.write(".cargo/config.toml", include_str!("../../../.cargo/config.toml"));
        scratch.fixture("fixtures/rogue/deep", "recurse 40", "ok\n");
        scratch.xtask(&["check", "rogue"]).passes();
        scratch.xtask(&["bundle", "rogue"]).passes().says("1 of 1 fixtures");
        scratch.fixture("cases/too-deep", "recurse 160", "ok\n");
        scratch.xtask(CHECK).fails().gives("rogue/too-deep", "memory limit");
    }
}
