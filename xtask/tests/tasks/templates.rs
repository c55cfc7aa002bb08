//! A user's own templates and judges, at the root of a workspace.

use std::fs;

use serde_json::{json, Value};

use crate::import::{hollow_workspace, import, page};
use crate::scratch::{files, Scratch};

fn manifest(scratch: &Scratch, name: &str) -> Value {
    toml::from_str(&scratch.read(&format!("crates/{name}/Cargo.toml"))).unwrap()
}

#[test]
fn each_template_replaces_ours_for_an_import() {
    let scratch = hollow_workspace();
    let solver = "use gridcore::*;\nfn main() { gridcore::run(\"PROBLEM\", é) }\n";
    scratch.write("template/solver.rs", format!("\u{feff}{}", solver.replace('\n', "\r\n")));
    import(&scratch, &["a"], &page("A", json!({}))).passes();
    assert_eq!(scratch.read("crates/a/src/main.rs"), solver.replace("PROBLEM", "a"));
    assert!(scratch.read("crates/a/kit/main.rs").contains("write the oracle"));

    let utf16 = "\u{feff}// PROBLEM's kit".encode_utf16().flat_map(u16::to_le_bytes);
    scratch.write("template/kit.rs", Vec::from_iter(utf16));
    scratch.write("judges.toml", "old = { editions = ['2015'], sites = ['example.org'] }");
    let file = json!({"input": {"type": "file", "fileName": "b.in"}});
    import(&scratch, &["b"], &page("B", file)).passes().says("reads or writes a file");
    assert_eq!(scratch.read("crates/b/kit/main.rs"), "// b's kit");
    assert_eq!(
        scratch.read("crates/b/src/main.rs"),
        "extern crate gridcore;\n\nuse gridcore::*;\n\
         fn main() { gridcore::run_with_files(\"b\", \"b.in\", \"-\", é) }\n"
    );
}

#[test]
fn listed_dependencies_join_or_replace_ours() {
    let scratch = hollow_workspace();
    let listed = "[dependencies]\nitertools.workspace = true\n\
        [dev-dependencies.stresskit]\npath = '../stresskit'";
    scratch.write("template/dependencies.toml", listed);
    import(&scratch, &["a"], &page("A", json!({}))).passes();
    scratch.xtask(&["new", "b"]).passes();
    let shared = json!({"workspace": true});
    for manifest in ["a", "b"].map(|name| manifest(&scratch, name)) {
        assert_eq!(manifest["dependencies"], json!({"gridcore": shared, "itertools": shared}));
        let for_kit = json!({"itertools": shared, "stresskit": {"path": "../stresskit"}});
        assert_eq!(manifest["dev-dependencies"], for_kit);
    }
}

#[test]
fn a_bad_template_is_named_and_nothing_is_written() {
    let scratch = hollow_workspace();
    let before = files(&scratch.path("crates"));
    for (file, text, reason) in [
        ("template/solver.rs", &b"// \xe9"[..], "not UTF-8"),
        ("template/dependencies.toml", b"itertools = '0.14'", "expected `dependencies`"),
        ("template/dependencies.toml", b"dependencies.'a = 1 #' = '1'", "not the name of a crate"),
        ("judges.toml", b"[mine]", "missing field `editions`"),
    ] {
        let name = file.rsplit('/').next().unwrap();
        import(scratch.write(file, text), &[], &page("A", json!({})))
            .fails()
            .says(name)
            .says(reason);
        fs::remove_file(scratch.path(file)).unwrap();
    }
    assert!(files(&scratch.path("crates")) == before);
}

#[test]
fn judges_are_added_and_replaced_one_by_one() {
    let scratch = hollow_workspace();
    let stored = "
        dmoj = { editions = ['2018'], sites = ['dmoj.ca'] }
        cses = { editions = ['2018'], sites = ['cses.fi'] }";
    let own = "\u{feff}
        CSES = { editions = ['2015'], sites = ['cses.fi'] }
        Luogu = { editions = ['2015'] }
        school = { editions = ['2024'], sites = ['school.kattis.com'] }";
    scratch.write("xtask/judges.toml", stored).write("judges.toml", own);
    for (site, edition) in [
        ("atcoder.jp", json!("2024")),
        ("dmoj.ca", json!("2018")),
        ("cses.fi", json!("2015")),
        ("luogu.com.cn", json!({"workspace": true})),
        ("school.kattis.com", json!("2024")),
        ("open.kattis.com", json!("2021")),
    ] {
        let name = site.replace('.', "-");
        import(&scratch, &[&name], &page("A", json!({"url": site}))).passes();
        assert_eq!(manifest(&scratch, &name)["package"]["edition"], edition, "{site}");
    }
}
