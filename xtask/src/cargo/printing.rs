//! Refuses a solver that prints both through gridcore's `Output` and past it. `Output` has a
//! buffer of its own, so the lines would not come in the order written.

use std::collections::HashSet;

use anyhow::{bail, Result};

use crate::cargo::source::{Source, Word};
use crate::text;
use crate::workspace::Problem;

pub fn refuse_mixed_printing(problem: &Problem) -> Result<()> {
    let uses_gridcore = problem.package.dependencies.iter().any(|it| it.name == "gridcore");
    // With an output file, `print!` goes elsewhere.
    if !uses_gridcore || problem.judging.files.output.is_some() {
        return Ok(());
    }
    let mut source = Source::default();
    let library = problem.package.targets.iter().find(|target| target.is_lib());
    for target in [problem.binary()?].into_iter().chain(library) {
        source.add_crate(target.src_path.as_std_path());
    }
    let Some([direct, buffered]) = mixed_printing(&source.words) else { return Ok(()) };
    let place = |word: &Word| {
        let file = word.file.strip_prefix(&problem.dir).unwrap_or(&word.file);
        format!("{}:{}", text::escaped(&file.to_string_lossy()), word.line)
    };
    bail!(
        "{} prints with `{}` at {}, and through `{out}` at {}, so its lines would come out of \
         order: use `writeln!({out}, …)` for all answers, and `eprintln!` for debug text",
        problem.name,
        if direct.text == "stdout" { "stdout()".into() } else { format!("{}!", direct.text) },
        place(direct),
        place(buffered),
        out = buffered.text,
    )
}

/// The first place that prints directly, and the first that writes to an `Output`.
fn mixed_printing(words: &[Word]) -> Option<[&Word; 2]> {
    let code: Vec<_> = words.iter().map(|word| word.text.as_str()).collect();
    let find =
        |is_wanted: &dyn Fn(&[&str]) -> bool| (0..code.len()).find(|&at| is_wanted(&code[at..]));
    // Without these the `Output` is that of `gridcore::answer`, which prints nothing.
    find(&|code| matches!(code, ["run" | "run_with_files" | "stdout", "(", ..]))?;

    let makes_own_output = find(&|code| code.starts_with(&NEW_OUTPUT)).is_some();
    let direct = find(&|code| match code {
        ["print" | "println", "!", "(" | "[" | "{", ..] => true,
        ["stdout", "(", ")", ".", "flush" | "is_terminal", ..] => false,
        ["stdout", "(", ")", ..] => !makes_own_output,
        _ => false,
    })?;
    Some([&words[direct], &words[first_write(&code)?]])
}

const NEW_OUTPUT: [&str; 4] = ["Output", ":", ":", "new"];

/// Where an `Output` is first written to. A name stands for what it was last bound to.
fn first_write(code: &[&str]) -> Option<usize> {
    let mut outputs = HashSet::new();
    for at in 0..code.len() {
        let (name, is_output) = match &code[at..] {
            [name, ".", "draw" | "paint" | "write_fmt", ..] if outputs.contains(name) => {
                return Some(at)
            }
            // `writeln!(out, …)`, or a macro of the user's that wraps it.
            ["!", "(", arguments @ ..] => {
                let first = until(arguments, &[",", ")"]);
                if first.last().is_some_and(|name| outputs.contains(name)) {
                    return Some(at + 1 + first.len());
                }
                continue;
            }
            // The closure that `run` is given.
            ["run" | "run_with_files", "(", arguments @ ..] => {
                let mut around_bars = until(arguments, &["{", ";"]).split(|word| *word == "|");
                let parameters = around_bars.nth(1).filter(|between| between.contains(&","));
                let Some([.., name]) = parameters else { continue };
                (*name, true)
            }
            ["let", "mut", name, "=", value @ ..] | ["let", name, "=", value @ ..] => {
                let value = until(value, &[";"]);
                let is_alias = match value {
                    [other] | ["&", "mut", other] | ["&", "mut", "*", other] => {
                        outputs.contains(other)
                    }
                    _ => false,
                };
                let is_new =
                    value.windows(4).any(|it| it == NEW_OUTPUT) && value.contains(&"stdout");
                (*name, is_alias || is_new)
            }
            [_, ":", ":", ..] => continue,
            [name, ":", kind @ ..] => {
                (*name, until(kind, &[",", ")", "|", "=", "<", "}"]).last() == Some(&"Output"))
            }
            _ => continue,
        };
        match is_output {
            true => outputs.insert(name),
            false => outputs.remove(name),
        };
    }
    None
}

/// The code before the first of the `ends`.
fn until<'a>(code: &'a [&'a str], ends: &[&str]) -> &'a [&'a str] {
    code.split(|word| ends.contains(word)).next().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use crate::cargo::printing::mixed_printing;
    use crate::cargo::source::Source;

    const MAIN: &str = "fn main() -> ExitCode { gridcore::run(\"p\", solve) }";
    const WRITES: &str =
        "fn solve(input: &mut Input, out: &mut Output) -> Result<()> { writeln!(out, \"1\") }";

    /// The file and line of the direct print, if a crate of these files is refused.
    fn refusal(files: &[(&str, &str)]) -> Option<String> {
        let dir = tempfile::tempdir().unwrap();
        for (name, text) in files {
            fs::create_dir_all(dir.path().join(name).parent().unwrap()).unwrap();
            fs::write(dir.path().join(name), text).unwrap();
        }
        let mut source = Source::default();
        source.add_crate(&dir.path().join("main.rs"));
        let [direct, _] = mixed_printing(&source.words)?;
        Some(format!("{}:{}", direct.file.strip_prefix(&dir).unwrap().display(), direct.line))
    }

    #[test]
    fn every_way_of_mixing_is_refused() {
        let solve = |body| {
            format!("{MAIN} fn solve(_: &mut Input, o: &mut gridcore::Output<'_>) {{ {body} }}")
        };
        let solvers = [
            solve("write!(o, \"1\");\nprint!(\"2\")"),
            solve("o.draw(&drawing);\nstd::println!()"),
            solve("let w = &mut *o; say!(w, 1);\nvec![{ println!(\"2\") }]"),
            solve("writeln!(o);\nwriteln!(io::stdout().lock(), \"2\")"),
            "fn main() { run(\"p\", |mut input, o| { writeln!(o, \"1\");\nprintln!() }) }".into(),
            "fn main() { let mut o = Output::new(stdout()); writeln!(o);\nprintln!() }".into(),
            format!("{MAIN} {WRITES} #[cfg(not(test))] fn f() {{\nprintln!() }}"),
        ];
        for solver in solvers {
            assert_eq!(refusal(&[("main.rs", &solver)]).as_deref(), Some("main.rs:2"), "{solver}");
        }
    }

    #[test]
    fn one_way_of_printing_is_enough() {
        let prints = |body| {
            format!("{MAIN} fn solve(_: &mut Input, out: &mut Output) {{ {body}; println!() }}")
        };
        let solvers = [
            prints("out.flush(); assert!(!out.showing())"),
            prints("let mut out = String::new(); writeln!(out, \"1\")"),
            prints("fn row(out: &mut String) { write!(out, \"1\") }"),
            format!("{WRITES} fn main() {{ print!(\"{{}}\", gridcore::answer(\"\", solve)) }}"),
            format!("{WRITES} fn main() {{ let o = stdout(); solve(i, &mut Output::new(o)) }}"),
            format!(
                "{MAIN} {WRITES} // println!()\n/** println!() */ const A: &str = \"print!()\";"
            ),
            format!("{MAIN} {WRITES} fn f() {{ eprintln!(); stdout().flush(); print != (1) }}"),
            format!("{MAIN} {WRITES} #[test] #[ignore] fn t() {{ println!() }}"),
            format!("{MAIN} {WRITES} #[cfg(all(unix, test))] mod t {{ fn t() {{ println!() }} }}"),
        ];
        for solver in solvers {
            assert_eq!(refusal(&[("main.rs", &solver)]), None, "{solver}");
        }
    }

    #[test]
    fn all_modules_are_read_but_those_of_tests() {
        let cases = [
            ("mod a;", "a/b.rs", true),
            ("mod inline { pub mod c; }", "inline/c/mod.rs", true),
            ("#[path = \"other/d.rs\"] mod e;", "other/d.rs", true),
            ("#[cfg(test)] mod a;", "a/b.rs", false),
            ("mod tests;", "tests/b.rs", false),
            ("#[path = \"main.rs\"] mod again;", "unused.rs", false),
        ];
        for (declaration, file, is_refused) in cases {
            let files = [
                ("main.rs", &*format!("{MAIN} {WRITES} {declaration}")),
                ("a.rs", "mod b;"),
                ("tests.rs", "#![cfg(test)] mod b;"),
                (file, "fn f() { println!() }"),
            ];
            assert_eq!(refusal(&files), is_refused.then(|| format!("{file}:1")), "{declaration}");
        }
    }
}
