//! `cargo xtask stress` on a solver with planted bugs.

use std::thread;

use crate::scratch::{files, Outcome, Scratch, ECHO};

/// Counts the open cells that `S` reaches.
const SOLVER: &str = r#"
    fn main() {
        let input = std::io::read_to_string(std::io::stdin()).unwrap();
        let mut cells: Vec<u8> = input.lines().flat_map(str::bytes).collect();
        let cols = input.find('\n').unwrap();
        let mut stack = vec![cells.iter().position(|&cell| cell == b'S').unwrap()];
        let mut reached = 0;
        while let Some(at) = stack.pop() {
            let left = if at % cols > 0 { at - 1 } else { at };
            let right = if at % cols + 1 < cols { at + 1 } else { at };
            for next in [left, right, at.wrapping_sub(cols), at + cols] {
                if cells.get(next) == Some(&b'.') {
                    cells[next] = b'#';
                    reached += 1;
                    stack.push(next);
                }
            }
        }
        println!("{reached}");
    }"#;

const KIT: &str = r#"
    fn generate(dice: &mut stresskit::Dice) -> String {
        let size = [dice.side(1..=30), dice.side(1..=30)];
        dice.maze(size, b"S").to_string()
    }

    fn oracle(input: &str) -> String {
        let mut cells = input.as_bytes().to_vec();
        let width = input.find('\n').unwrap() + 1;
        while let Some(at) = (0..cells.len()).find(|&at| {
            let around = [at.wrapping_sub(1), at + 1, at.wrapping_sub(width), at + width];
            cells[at] == b'.' && around.iter().any(|&next| cells.get(next) == Some(&b'S'))
        }) {
            cells[at] = b'S';
        }
        format!("{}\n", cells.iter().filter(|&&cell| cell == b'S').count() - 1)
    }

    fn main() {
        stresskit::main(generate, oracle, &[]);
    }"#;

const STRESS: &[&str] = &["stress", "flood", "--seed", "7", "--cases", "50"];

#[track_caller]
fn plant(source: &str, right: &str, wrong: &str) -> String {
    assert!(source.contains(right));
    source.replace(right, wrong)
}

#[test]
fn planted_bugs_are_found_shrunk_and_saved() {
    let scratch = Scratch::new();
    let saved = |name| scratch.read(&format!("fixtures/flood/{name}"));
    scratch.solver_with_kit("flood", "", SOLVER, KIT);
    scratch.xtask(STRESS).passes().says("no mismatch in 50 cases of seed 7");
    assert!(!scratch.path("fixtures").exists());

    // A step to the right wraps round to the next row.
    scratch.solver_with_kit("flood", "", &plant(SOLVER, "at % cols + 1 < cols", "true"), KIT);
    scratch.fixture("fixtures/flood/stress-1", "S\n", "0\n");
    let outcome = scratch.xtask(STRESS).fails().says("of seed 7").says("wrong answer");
    assert_eq!((saved("stress-2.in"), saved("stress-2.out")), ("#S\n.#\n".into(), "0\n".into()));
    outcome.says("#S\n.#\n").says("Oracle's answer:\n0\n").says("Solver's answer:\n1\n");
    assert_eq!(saved("stress-1.in"), "S\n");
    scratch.xtask(STRESS).fails().says("saved already, as fixtures/flood/stress-2.in");

    let crash = plant(SOLVER, "reached += 1;", "reached += 1; assert!(reached < 3, \"full\");");
    scratch.solver_with_kit("flood", "", &crash, KIT);
    scratch.xtask(STRESS).fails().says("runtime error").says("full");
    assert_eq!(saved("stress-3.out"), "3\n");

    // What was saved passes once the solver is right again.
    scratch.solver_with_kit("flood", "", SOLVER, KIT);
    scratch.xtask(&["check", "flood"]).passes().says("3 passed");
}

#[test]
fn two_commands_at_once_each_keep_their_finding() {
    let kit = r#"fn main() {
        stresskit::main(|_| std::env::var("WORD").unwrap(), |word| word.repeat(2), &[])
    }"#;
    let solver = "fn main() { loop { std::thread::park() } }";
    let scratch = Scratch::new();
    scratch.solver_with_kit("flood", "[package.metadata.limits]\ntime-ms = 100", solver, kit);
    let stress = |word| {
        let mut xtask = scratch.command(env!("CARGO_BIN_EXE_xtask"));
        Outcome::of(xtask.args(STRESS).env("WORD", word)).fails().says("time limit");
    };
    thread::scope(|scope| ["a", "b"].map(|word| scope.spawn(move || stress(word))).map(drop));
    let saved = Vec::from_iter(files(&scratch.path("fixtures/flood")).into_values()).concat();
    assert!([b"aaabbb", b"bbbaaa"].iter().any(|it| saved == *it), "{saved:?}");
}

#[test]
fn a_failing_oracle_or_generator_is_not_the_solvers_fault() {
    let scratch = Scratch::new();
    let noisy = plant(KIT, "let width", "print!(\"debugging \\0 \\09\\n\\0\"); let width");
    scratch.solver_with_kit("flood", "", SOLVER, &noisy);
    scratch.xtask(STRESS).passes().says("debugging");

    #[cfg(unix)]
    {
        let against = |command| scratch.xtask(&[STRESS, &["--against", command]].concat());
        against("'build output/release/flood' --ignored").passes();
        against("build output/release/flood").passes();
        against("sh -c 'echo oops >&2; exit 3'").fails().says("the oracle failed").says("oops");
        against("./missing").fails().says("cannot run ./missing");
    }

    scratch.solver_with_kit("flood", "", SOLVER, &plant(KIT, ".count() - 1", ".nth(900).unwrap()"));
    scratch.xtask(STRESS).fails().says("the oracle failed, not the solver").says("panicked");
    scratch.solver_with_kit("flood", "", SOLVER, &plant(KIT, "1..=30", "0..=0"));
    scratch.xtask(STRESS).fails().says("the generator failed").says("cannot hold 1 marks");
    assert!(!scratch.path("fixtures").exists());
}

/// Prints a route from the top left corner to the bottom right one, down first.
const ROUTER: &str = r#"
    fn main() {
        let input = std::io::read_to_string(std::io::stdin()).unwrap();
        let (rows, columns) = (input.lines().count(), input.find('\n').unwrap());
        println!("{}{}", "D".repeat(rows - 1), "R".repeat(columns - 1));
    }"#;

/// Its mazes have an open rim, and its oracle goes right first.
const ROUTE_KIT: &str = r##"
    use stresskit::{Cells, Dice, Kit, UDLR};

    fn generate(dice: &mut Dice) -> String {
        let size = [dice.side(1..=9), dice.side(1..=9)];
        let is_inner = |at: [usize; 2]| (0..2).all(|axis| 0 < at[axis] && at[axis] + 1 < size[axis]);
        Cells::from_fn(size, |at| if is_inner(at) { b'#' } else { b'.' }).to_string()
    }

    fn oracle(input: &str) -> String {
        let [rows, columns] = Cells::from_rows(input.lines()).size;
        format!("{}{}\n", "R".repeat(columns - 1), "D".repeat(rows - 1))
    }

    fn check(input: &str, output: &str, answer: &str) -> Result<(), String> {
        let maze = Cells::from_rows(input.lines());
        let end = maze.walk([0, 0], output.trim(), &UDLR, b"#")?;
        let is_right = end == maze.size.map(|side| side - 1) && output.len() == answer.len();
        is_right.then_some(()).ok_or("not a shortest way".into())
    }

    fn main() {
        Kit::new(generate).oracle(oracle).checker(check).run();
    }"##;

#[test]
fn a_kits_checker_takes_another_route_and_refuses_one_through_a_wall() {
    const BY_KIT: &str = "[package.metadata.judge]\ncompare = 'kit'";
    let scratch = Scratch::new();
    let stress = || scratch.xtask(&["stress", "route", "--seed", "1", "--cases", "50"]);
    scratch.solver_with_kit("route", "", ROUTER, ROUTE_KIT);
    stress().fails().says("set `compare = \"kit\"`");
    scratch.solver_with_kit(
        "route",
        BY_KIT,
        ROUTER,
        &plant(ROUTE_KIT, "let end", "assert!(false); let end"),
    );
    stress().fails().says("the checker failed, not the solver");
    scratch.solver_with_kit("route", BY_KIT, ROUTER, ROUTE_KIT);
    stress().passes();
    assert!(!scratch.path("fixtures").exists());

    let cutting = r#"if rows > 2 && columns > 2 { return println!("RDD") } println!("{}{}""#;
    scratch.solver_with_kit(
        "route",
        BY_KIT,
        &plant(ROUTER, r#"println!("{}{}""#, cutting),
        ROUTE_KIT,
    );
    stress().fails().says("step 2, 'D' from [0, 1], runs into a wall");
    assert_eq!(scratch.read("fixtures/route/stress-1.in"), "...\n.#.\n...\n");
    scratch.xtask(&["check", "route"]).fails().gives("route/stress-1", "wrong answer");

    scratch.solver_with_kit("route", BY_KIT, ROUTER, &plant(ROUTE_KIT, ".oracle(oracle)", ""));
    for task in ["check", "bundle", "bench"] {
        scratch.xtask(&[task, "route"]).passes();
    }
    stress().fails().says("the kit has no oracle");
    let against = format!("build output/release/route{}", std::env::consts::EXE_SUFFIX);
    scratch.xtask(&["stress", "route", "--cases", "20", "--against", &against]).passes();
}

#[test]
fn the_first_failure_is_reported_although_the_oracle_is_ahead() {
    let kit = r#"
        use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

        fn oracle(_: &str) -> String {
            static HAS_ANSWERED: AtomicBool = AtomicBool::new(false);
            while HAS_ANSWERED.swap(true, SeqCst) { std::thread::park() }
            "other\n".into()
        }

        fn main() { stresskit::main(|_| "one\n".into(), oracle, &[]) }"#;
    let scratch = Scratch::new();
    scratch.solver_with_kit("flood", "", ECHO, kit);
    scratch.xtask(STRESS).fails().says("fails on case 1 of seed 7");
}

#[cfg(target_os = "linux")]
#[test]
fn the_stack_and_the_memory_limit_are_as_in_check() {
    // It takes as many megabytes of stack as its input says.
    let solver = r#"
        fn dig(megabytes: u32) {
            let frame = [1_u8; 1 << 20];
            if megabytes > 1 { dig(megabytes - 1) }
            std::hint::black_box(&frame);
        }

        fn main() {
            let input = std::io::read_to_string(std::io::stdin()).unwrap();
            match input.parse() {
                Ok(megabytes) => dig(megabytes),
                Err(_) => drop(std::hint::black_box(vec![1_u8; 150 << 20])),
            }
        }"#;
    let scratch = Scratch::new();
    let kit = r#"fn main() {
        stresskit::main(|_| std::env::var("INPUT").unwrap(), |_| String::new(), &[])
    }"#;
    let stress = |input: &str, memory: u32| {
        let limits = format!("[package.metadata.limits]\nmemory-mb = {memory}\ntime-ms = 30000");
        let mut xtask =
            scratch.solver_with_kit("p", &limits, solver, kit).command(env!("CARGO_BIN_EXE_xtask"));
        Outcome::of(xtask.args(["stress", "p", "--cases", "3"]).env("INPUT", input))
    };
    stress("40", 128).passes();
    // Less than xtask itself takes.
    stress("1", 8).passes();
    stress("heap", 128).fails().says("memory limit");
}

#[test]
fn a_problem_with_no_kit_is_told_what_it_needs() {
    let scratch = Scratch::new();
    scratch.solver("echo", "", ECHO).xtask(&["stress", "echo"]).fails().says("`echo-kit`");
}
