//! `cargo xtask submit`, with a stand-in for the judge's client. Nothing is sent anywhere.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::process::Command;

use crate::scratch::{Outcome, Scratch, ECHO};

/// It logs its arguments, keeps the file, and says what the file `reply` holds.
const CLIENT: &str = r#"
    use std::{env, fs, process};
    fn main() {
        let log = fs::read_to_string("log").unwrap_or_default();
        fs::write("log", env::args().skip(1).fold(log, |log, it| format!("{log}[{it}]"))).unwrap();
        fs::copy(env::args().last().unwrap(), "sent.rs").unwrap();
        print!("{}", fs::read_to_string("reply").unwrap());
        process::exit(fs::exists("reject").unwrap().into());
    }"#;

/// Today's table.
const JUDGES: &str = include_str!("../../judges.toml");

/// The `table` with [`CLIENT`] as each client. No judge names its Rust, so that no time goes on
/// looking for calls that are too new.
fn with_stand_in(table: &str) -> String {
    let mut judges: toml::Table = toml::from_str(table).unwrap();
    for judge in judges.iter_mut().filter_map(|(_, judge)| judge.as_table_mut()) {
        judge.remove("rust");
        if let Some(client) = judge.get_mut("client") {
            client["program"] = "./client".into();
        }
    }
    judges.to_string()
}

fn workspace() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("xtask/judges.toml", with_stand_in(JUDGES)).fixture("fixtures/echo/a", "1", "1");
    scratch.write("client.rs", CLIENT).write("reply", "Submission ID: 7. Judged");
    Outcome::of(scratch.command("rustc").args(["client.rs", "--edition=2021"])).passes();
    scratch
}

/// With `home/` as the home folder, so that no real `.kattisrc` is read.
fn command(scratch: &Scratch, url: &str, flags: &[&str]) -> Command {
    scratch.solver("echo", &format!("[package.metadata.problem]\nurl = {url:?}"), ECHO);
    let mut xtask = scratch.command(env!("CARGO_BIN_EXE_xtask"));
    xtask.args(["submit", "echo"]).args(flags);
    for (variable, folder) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
        let usual = std::env::home_dir().unwrap().join(folder);
        xtask.env(variable, std::env::var_os(variable).unwrap_or(usual.into()));
    }
    xtask.envs(["HOME", "USERPROFILE"].map(|variable| (variable, scratch.path("home"))));
    xtask
}

fn submit(scratch: &Scratch, url: &str, flags: &[&str]) -> Outcome {
    Outcome::of(&mut command(scratch, url, flags))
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
    assert!(!submit(&scratch, url, &[]).passes().says("Judged").stderr.contains("warning"));
    assert_eq!(take_log(&scratch), "[--force][--problem][a;b$(c)'d][--contest=c][FILE]");
    assert!(scratch.read("sent.rs").contains("fn main"));

    scratch.write("reject", "");
    submit(&scratch, "https://cses.fi/problemset/task/1193/", &[]).fails().says("Judged");
    assert_eq!(take_log(&scratch), "[submit][-c][problemset][-t][1193][-l][Rust][-o][2021][FILE]");
}

#[test]
fn nothing_is_sent_that_is_wrong_untested_or_for_an_unknown_problem() {
    let scratch = workspace();
    let kattis = "https://open.kattis.com/problems/a";
    submit(&scratch, "https://example.org/problems/a", &[]).fails().says("no judge is known");
    scratch.xtask(&["submit", "cho"]).fails().says("type its last word whole");
    submit(&scratch, kattis, &["--judge", "cses"]).fails().says("no `url` on this judge");
    for url in ["https://cses.fi/345/task/A", "https://open.kattis.com/problems/--contest=b"] {
        submit(&scratch, url, &[]).fails().says("has no problem's id").says("Paste ");
    }
    submit(scratch.fixture("fixtures/echo/a", "1", "2"), kattis, &[]).fails().says("wrong answer");
    fs::remove_dir_all(scratch.path("fixtures")).unwrap();
    submit(&scratch, kattis, &[]).fails().says("no fixture has tested");
    // A refusal is no answer.
    scratch.write("fixtures/echo/unknown.in", "1").write("fixtures/echo/invalid/b.in", "bad");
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

    fs::remove_file(scratch.path(&format!("client{EXE_SUFFIX}"))).unwrap();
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
        client = { program = './client', args = ['{url}', '--id={id}{x}', '{file}'], id-after = 'p=' }";
    scratch.write("judges.toml", judge);
    let url = "https://example.org/show?p=7&q={file}";
    submit(&scratch, url, &[]).passes();
    assert_eq!(take_log(&scratch), "[https://example.org/show?p=7&q={file}][--id=7{x}][FILE]");

    let words = "receipt = 'sent', failures = ['too slow'], id-after";
    scratch.write("judges.toml", judge.replace("id-after", words));
    let reply = |text| submit(scratch.write("reply", text), url, &["--no-proof"]);
    reply("Sent").passes();
    reply("Sent. Too slow").fails().says("it said `too slow`");
    reply("Closed").fails().says("it did not say `sent`");
}

#[test]
fn no_proof_sends_a_bundle_that_fails_its_sample() {
    let scratch = workspace();
    scratch.fixture("fixtures/echo/a", "1", "2");
    let url = "https://open.kattis.com/courses/a/b/assignments/week-1/problems/contests/en";
    submit(&scratch, url, &["--no-proof"]).passes().says("untested");
    assert_eq!(take_log(&scratch), "[--force][--problem][contests][--assignment=week-1][FILE]");
}

#[test]
fn only_the_clients_own_sign_is_a_success_with_a_table_of_any_version() {
    let scratch = workspace();
    let reply = |url, text| submit(scratch.write("reply", text), url, &["--no-proof"]).says(text);
    let [cses, kattis] = ["cses.fi/problemset/task/1", "open.kattis.com/problems/a"];
    // The first two versions had no clients.
    let v3 = include_str!("../stored/v3/xtask/judges.toml");
    let v4 = include_str!("../stored/v4/xtask/judges.toml");
    for table in [JUDGES, v3, v4] {
        scratch.write("xtask/judges.toml", with_stand_in(table));
        reply(cses, "3 | // runtime error?\n\nResult: \x1b[32mACCEPTED\x1b[0m\r\n").passes();
        reply(cses, "Result: ACCEPTED\nResult: TEST FAILED\n").fails().says("reports no success");
        reply(kattis, "Problem: not found\nSubmission ID: 7.").passes();
        reply(kattis, "Invalid language").fails().says("reports no success");
    }
    for text in ["", "3 | // Result: ACCEPTED", "Result: NOT ACCEPTED", "Result: ACCEPTED?"] {
        reply(cses, text).fails().says("did not end with `Result: ACCEPTED`");
    }
    reply(kattis, "Sorry, no Submission ID for you").fails().says("reports no success");
}

#[test]
fn a_kattis_problem_goes_to_no_other_host_unasked() {
    let scratch = workspace();
    let send = |host: &str| submit(&scratch, &format!("{host}/problems/a"), &["--no-proof"]);
    send("school.kattis.com").fails().says("no .kattisrc names");
    scratch.write(
        "home/.kattisrc",
        "[user]\r\nusername: a\r\n[kattis]\r\nhostname: School.kattis.com\r\n",
    );
    send("open.kattis.com").fails().says("sends to School.kattis.com").says("Paste ");
    assert!(!scratch.path("log").exists());

    send("school.kattis.com").passes();
    submit(&scratch, "open.kattis.com/problems/a", &["--no-proof", "--any-host"]).passes();
    // The file beside the client overrules.
    scratch.write(".kattisrc", "[kattis]\nsubmissionurl = https://open.kattis.com/submit");
    send("school.kattis.com").fails().says("sends to https://open.kattis.com/submit");
}

#[cfg(target_os = "linux")]
#[test]
fn sigterm_ends_the_client_and_what_it_started() {
    use crate::scratch::{is_alive, signal, wait_until};

    let scratch = workspace();
    crate::bundle::script(
        &scratch,
        "client",
        "sleep 100 & echo $! > pid.new; mv pid.new pid; wait",
    );
    let mut xtask = command(&scratch, "open.kattis.com/problems/a", &[]).spawn().unwrap();
    wait_until("the client runs", || scratch.path("pid").exists());
    signal(&mut xtask, "TERM");
    wait_until("the client's child dies", || !is_alive(&scratch.read("pid")));
}

#[cfg(windows)]
#[test]
fn a_batch_file_is_found_and_its_arguments_stay_text() {
    let scratch = workspace();
    fs::rename(scratch.path("client.exe"), scratch.path("inner.exe")).unwrap();
    scratch.write("client.bat", "@inner.exe %*\r\n");
    submit(&scratch, "open.kattis.com/problems/a;b=(c)", &[]).passes();
    assert_eq!(take_log(&scratch), "[--force][--problem][a;b=(c)][FILE]");
}
