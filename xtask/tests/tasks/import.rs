//! `cargo xtask new --from`, on Competitive Companion's JSON.

use serde_json::{json, Value};

use crate::scratch::{files, Outcome, Scratch};

/// The problem `letter` of a made-up contest, with `changes` to its fields.
pub fn page(letter: &str, changes: Value) -> Value {
    let mut page = json!({
        "name": format!("{letter}. Лабиринт"),
        "group": "Example - Round 1 - Final",
        "url": format!("https://example.org/contest/1/problem/{letter}"),
        "timeLimit": 1500,
        "memoryLimit": 64,
        "tests": [{"input": " 21 \r\n\n", "output": "42"}, {"input": "1\n", "output": "2\n"}],
        "input": {"type": "stdin"},
        "output": {"type": "stdout"},
        "somethingNew": [],
    });
    page.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    page
}

fn import(scratch: &Scratch, name: &[&str], json: &Value) -> Outcome {
    scratch.write("page.json", format!("\u{feff}{json}"));
    scratch.xtask(&[&["new", "--from", "page.json"], name].concat())
}

fn metadata(scratch: &Scratch, name: &str) -> Value {
    let manifest: Value =
        toml::from_str(&scratch.read(&format!("crates/{name}/Cargo.toml"))).unwrap();
    manifest["package"]["metadata"].clone()
}

#[test]
fn a_contest_gives_crates_that_build_and_are_judged_as_the_page_says() {
    let scratch = Scratch::with_libraries();
    let file = |name| json!({"type": "file", "fileName": name});
    let contest = json!([
        page("A", json!({})),
        page("B", json!({"input": file("in \"PROBLEM\".txt"), "output": file("out.txt")})),
        page("C", json!({"interactive": true})),
    ]);
    import(&scratch, &["one"], &contest).fails().says("leave the name out");
    import(&scratch, &[], &contest).passes().says("`check` cannot run it");
    let expected = json!({
        "problem": {
            "title": "A. Лабиринт",
            "url": "https://example.org/contest/1/problem/A",
            "judge": "Example",
            "contest": "Round 1 - Final",
        },
        "limits": {"time-ms": 1500, "memory-mb": 64},
        "judge": {"compare": "tokens"},
    });
    assert_eq!(metadata(&scratch, "example-1-a"), expected);
    assert_eq!(scratch.read("fixtures/example-1-a/sample-1.in"), " 21 \r\n\n");
    assert_eq!(scratch.read("fixtures/example-1-a/sample-1.out"), "42");

    let clippy = "clippy --locked -p example-1-b --all-targets --no-deps -- -D warnings";
    Outcome::of(scratch.command(env!("CARGO")).args(clippy.split(' '))).passes();
    scratch.xtask(&["check", "example-1-a"]).fails().gives("example-1-a/sample-2", "wrong answer");
    scratch.xtask(&["check", "example-1-c"]).fails().says("is interactive");
    for name in ["example-1-a", "example-1-b"] {
        let path = format!("crates/{name}/src/main.rs");
        let double = r#"writeln!(_out, "{}", 2 * _input.read::<u32>()?)"#;
        scratch.write(&path, scratch.read(&path).replace("Ok(())", double));
        scratch.xtask(&["check", name]).passes();
    }

    let before = [files(&scratch.path("crates")), files(&scratch.path("fixtures"))];
    import(&scratch, &[], &contest).passes().says("imported already, as example-1-b");
    assert!(before == [files(&scratch.path("crates")), files(&scratch.path("fixtures"))]);
}

#[test]
fn names_never_collide() {
    let scratch = Scratch::with_libraries();
    import(&scratch, &["mine"], &page("A", json!({}))).passes();
    import(&scratch, &[], &page("A", json!({}))).passes().says("imported already, as mine");
    let moved = json!({"url": "https://example.org/problemset/problem/1/A?locale=en"});
    import(&scratch, &[], &page("A", moved)).passes().says("imported already, as mine");
    let namesake = json!({"url": "https://example.org/contest/2/problem/A"});
    import(&scratch, &["mine"], &page("A", namesake)).fails().says("is taken");

    let untitled = |title| page("A", json!({"name": title, "url": "", "tests": []}));
    import(&scratch, &[], &json!([untitled("迷宫"), untitled("地牢")])).passes();
    assert_eq!(metadata(&scratch, "problem-2")["problem"]["title"], "地牢");
}

#[test]
fn odd_text_stays_text_and_bad_pages_write_nothing() {
    let scratch = Scratch::with_libraries();
    let before = files(&scratch.path("crates"));
    let escape = json!({"output": {"type": "file", "fileName": "../x"}});
    import(&scratch, &[], &page("A", escape)).fails().says("not a plain file name");
    import(&scratch, &[], &json!({"name": "A"})).fails().says("missing field `tests`");
    assert!(before == files(&scratch.path("crates")));

    let odd = "PROBLEM SETTINGS \"\"\"'''\\\n[dependencies]\nx = \"../..\"\u{1b}[2J\0";
    let pattern = json!({"type": "regex", "pattern": ".*"});
    let changes =
        json!({"name": odd, "url": odd, "timeLimit": null, "memoryLimit": 15.6, "input": pattern});
    let outcome = import(&scratch, &["odd"], &page("A", changes)).passes();
    assert!(!outcome.says("lacks a limit").says("no plain name").stdout.contains('\u{1b}'));
    let tables = metadata(&scratch, "odd");
    assert_eq!([&tables["problem"]["title"], &tables["problem"]["url"]], [odd, odd]);
    assert_eq!(tables["limits"], json!({"time-ms": 2000, "memory-mb": 16}));
    assert!(!scratch.read("crates/odd/src/main.rs").contains("dependencies"));
}
