//! `cargo xtask submit`, with a stand-in for the judge's client. Nothing is sent anywhere.

use std::fs;

use crate::bundle::script;
use crate::scratch::{Outcome, Scratch, ECHO};

/// The real table, but that each client is a script which logs its arguments and keeps the file.
/// No judge names its Rust, so that no time goes on looking for calls that are too new.
fn workspace() -> Scratch {
    let scratch = Scratch::new();
    let mut judges: toml::Table = toml::from_str(include_str!("../../judges.toml")).unwrap();
    for judge in judges.iter_mut().filter_map(|(_, judge)| judge.as_table_mut()) {
        judge.remove("rust");
        if let Some(client) = judge.get_mut("client") {
            client["program"] = "./client".into();
        }
    }
    scratch.write("xtask/judges.toml", judges.to_string()).fixture("fixtures/echo/a", "1", "1");
    let client = r#"for file; do printf '[%s]' "$file" >> log; done; cp "$file" sent.rs"#;
    script(&scratch, "client", &format!("{client}; echo Judged; [ ! -e reject ]"));
    scratch
}

fn submit(scratch: &Scratch, url: &str, flags: &[&str]) -> Outcome {
    scratch.solver("echo", &format!("[package.metadata.problem]\nurl = {url:?}"), ECHO);
    scratch.xtask(&[&["submit", "echo"], flags].concat())
}

/// The client's arguments since the last call, with `FILE` for the bundle's path.
fn take_log(scratch: &Scratch) -> String {
    let log = scratch.read("log");
    fs::remove_file(scratch.path("log")).unwrap();
    let (flags, file) = log.trim_end_matches(']').rsplit_once('[').unwrap();
    assert_eq!(fs::read_to_string(file).unwrap(), scratch.read("sent.rs"));
    format!("{flags}[FILE]")
}

#[test]
fn the_client_gets_the_tested_bundle_once_and_decides_the_status() {
    let scratch = workspace();
    let url = "https://open.kattis.com/contests/c/problems/a;b$(c)'d/en?tab=1";
    submit(&scratch, url, &[]).passes().says("Judged");
    assert_eq!(take_log(&scratch), "[--force][--problem][a;b$(c)'d][FILE]");
    assert!(scratch.read("sent.rs").contains("fn main"));

    scratch.write("reject", "");
    submit(&scratch, "https://cses.fi/problemset/task/1193/", &[]).fails().says("Judged");
    assert_eq!(take_log(&scratch), "[submit][-c][problemset][-t][1193][FILE]");
}

#[test]
fn nothing_is_sent_that_is_wrong_untested_or_for_an_unknown_problem() {
    let scratch = workspace();
    let kattis = "https://open.kattis.com/problems/a";
    submit(&scratch, "https://example.org/problems/a", &[]).fails().says("no judge is known");
    submit(&scratch, kattis, &["--judge", "cses"]).fails().says("no `url` on this judge");
    for url in ["https://cses.fi/345/task/A", "https://open.kattis.com/problems/--contest=b"] {
        submit(&scratch, url, &[]).fails().says("has no problem's id").says("Paste ");
    }
    submit(scratch.fixture("fixtures/echo/a", "1", "2"), kattis, &[]).fails().says("wrong answer");
    fs::remove_dir_all(scratch.path("fixtures")).unwrap();
    submit(&scratch, kattis, &[]).fails().says("no fixture has tested");
    assert!(!scratch.path("log").exists());
}

#[test]
fn without_a_client_it_says_where_to_paste_the_file() {
    let scratch = workspace();
    let luogu = "https://www.luogu.com.cn/problem/P1699";
    let said = submit(&scratch, luogu, &[]).passes().stdout;
    let file = said.strip_prefix("Paste ").unwrap().strip_suffix(&format!(" into {luogu}\n"));
    assert!(fs::read_to_string(file.unwrap()).unwrap().contains("fn main"));

    fs::remove_file(scratch.path("client")).unwrap();
    submit(&scratch, "https://open.kattis.com/problems/a", &[])
        .fails()
        .says("echo.rs into https://open.kattis.com/problems/a")
        .says("is not installed: get it at https://github.com/Kattis/kattis-cli");
}

#[test]
fn a_user_can_add_a_client() {
    let scratch = workspace();
    let judge = "[mine]
        editions = ['2021']
        sites = ['example.org']
        client = { program = './client', args = ['{url}', '--id={id}', '{file}'], id-after = 'p=' }";
    scratch.write("xtask/judges.toml", judge);
    submit(&scratch, "https://example.org/show?p=7&q=8", &[]).passes();
    assert_eq!(take_log(&scratch), "[https://example.org/show?p=7&q=8][--id=7][FILE]");
}
