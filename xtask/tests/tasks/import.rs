//! `cargo xtask new --from`, on Competitive Companion's JSON.

use std::fs;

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

/// A workspace in which cargo takes a new problem at once, as its libraries are empty.
pub fn hollow_workspace() -> Scratch {
    let scratch = Scratch::new();
    let shared = "
        package = { version = '0.1.0', edition = '2021', rust-version = '1.75' }
        [workspace.dependencies]
        gridcore.path = 'crates/gridcore'
        itertools.path = 'crates/itertools'
        stresskit.path = 'crates/stresskit'";
    scratch.write(
        "Cargo.toml",
        format!("[workspace]\nmembers = ['crates/*']\nresolver = '2'{shared}"),
    );
    for name in ["gridcore", "itertools", "stresskit"] {
        let version = env!("CARGO_PKG_VERSION");
        let manifest =
            format!("package = {{ name = '{name}', version = '{version}', edition = '2021' }}");
        scratch.write(&format!("crates/{name}/Cargo.toml"), manifest);
        scratch.write(&format!("crates/{name}/src/lib.rs"), "");
    }
    scratch
}

pub fn import(scratch: &Scratch, name: &[&str], json: &Value) -> Outcome {
    scratch.write("page.json", format!("\u{feff}{json}"));
    scratch.xtask(&[&["new", "--from", "page.json"], name].concat())
}

fn package(scratch: &Scratch, name: &str) -> Value {
    let manifest = scratch.read(&format!("crates/{name}/Cargo.toml"));
    toml::from_str::<Value>(&manifest).unwrap()["package"].take()
}

fn metadata(scratch: &Scratch, name: &str) -> Value {
    package(scratch, name)["metadata"].take()
}

#[test]
fn a_contest_gives_the_crates_and_samples_that_its_pages_describe() {
    let scratch = hollow_workspace();
    let contest = json!([page("A", json!({})), page("B", json!({"interactive": true}))]);
    import(&scratch, &["one"], &contest).fails().says("leave the name out");
    import(&scratch, &[], &contest).passes().says("add `interactor = ");
    let imported_at = metadata(&scratch, "example-1-a")["problem"]["imported-at"].as_u64().unwrap();
    let expected = json!({
        "problem": {
            "imported-at": imported_at,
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
    assert_eq!(metadata(&scratch, "example-1-b")["judge"]["interactive"], true);
    assert!(!scratch.path("fixtures/example-1-b").exists(), "half a dialogue is no fixture");
}

#[test]
fn an_import_takes_its_judges_edition_and_way_of_comparing() {
    let scratch = hollow_workspace();
    let listed = include_str!("../../judges.toml");
    let domjudge = "[domjudge]\nsites = ['contest.example.org']";
    scratch.write("judges.toml", listed.replace("[domjudge]", domjudge));
    for (site, edition, judge) in [
        ("contest.example.org", "2015", json!({"compare": "tokens", "ignore-case": true})),
        ("open.kattis.com", "2021", json!({"compare": "tokens", "ignore-case": true})),
        ("dmoj.ca", "2021", json!({"compare": "tokens-by-line"})),
        ("www.luogu.com.cn", "2024", json!({"compare": "lines"})),
        ("atcoder.jp", "2024", json!({"compare": "tokens"})),
    ] {
        let name = site.replace('.', "-");
        let page = page("A", json!({"url": format!("https://{site}/a")}));
        import(&scratch, &[&name], &page).passes();
        let package = package(&scratch, &name);
        assert_eq!([&package["edition"], &package["metadata"]["judge"]], [&json!(edition), &judge]);
    }
}

#[test]
fn a_second_import_tells_what_has_changed_and_replaces_nothing() {
    let scratch = hollow_workspace();
    let again = |changes| import(&scratch, &["a"], &page("A", changes)).passes();
    let stored = || [files(&scratch.path("crates")), files(&scratch.path("fixtures"))];
    again(json!({}));
    let before = stored();
    again(json!({"timeLimit": null})).says("imported already, as a. Nothing was changed.");

    let mended = json!({"input": "21\n", "output": "42"});
    let file = json!({"type": "file", "fileName": "in.txt"});
    again(json!({"tests": [mended], "memoryLimit": 2048, "input": file}))
        .says("set `memory-mb = 2048` in crates/a/Cargo.toml")
        .says("set `input-file = \"in.txt\"`")
        .says("sample 1 has changed: to take it, delete fixtures/a/sample-1.in and .out")
        .says("fixtures/a/sample-2.in is not on the page");
    assert!(before == stored());

    fs::remove_file(scratch.path("fixtures/a/sample-1.in")).unwrap();
    again(json!({"tests": [mended, mended, mended]})).says("sample 2 has").says("sample 3 is new");
    let inputs = [1, 2, 3].map(|number| scratch.read(&format!("fixtures/a/sample-{number}.in")));
    assert_eq!(inputs, ["21\n", "1\n", "21\n"]);
}

#[test]
fn a_memory_limit_that_rust_cannot_meet_is_kept_and_noted() {
    let scratch = hollow_workspace();
    import(&scratch, &["a"], &page("A", json!({"memoryLimit": 2}))).says("memory limit of 2 MB");
    assert_eq!(metadata(&scratch, "a")["limits"]["memory-mb"], 2);
    let roomy = import(&scratch, &["b"], &page("B", json!({"memoryLimit": 8}))).passes();
    assert!(!roomy.stdout.contains("note"), "{}", roomy.stdout);
}

#[test]
fn names_never_collide() {
    let scratch = hollow_workspace();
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
    let scratch = hollow_workspace();
    let before = files(&scratch.path("crates"));
    let escape = json!({"output": {"type": "file", "fileName": "../x"}});
    import(&scratch, &[], &page("A", escape)).fails().says("not a plain file name");
    import(&scratch, &[], &json!({"name": "A"})).fails().says("missing field `tests`");
    assert!(before == files(&scratch.path("crates")));

    let odd = "PROBLEM TABLES \"\"\"'''\\\n[dependencies]\nx = \"../..\"\u{1b}[2J\0";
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
