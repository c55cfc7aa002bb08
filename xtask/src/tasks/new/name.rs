//! A problem's name: which are allowed, which are free, and one for an import.

use std::fs;
use std::path::Path;

use anyhow::{bail, ensure, Context, Result};
use itertools::Itertools;
use serde_json::Value;
use url::Url;

use crate::judges;
use crate::tasks::new::template::PARENTS;
use crate::workspace::LOCK_FILE;

const MAX_LENGTH: usize = 64;

/// A suggested name is cut here, which leaves room for a number that makes it free.
const SUGGESTED_LENGTH: usize = 40;

/// The parts of a host's name that do not tell which site it is. Nor does the last part.
const HOST_FILLER: [&str; 7] = ["ac", "co", "com", "edu", "net", "org", "www"];

/// The words of a path that do not tell which problem it is.
#[rustfmt::skip]
const PATH_FILLER: [&str; 23] = [
    "asp", "aspx", "challenge", "challenges", "content", "contest", "contests", "description", "en",
    "htm", "html", "index", "jsp", "php", "problem", "problems", "problemset", "problemsets",
    "show", "showproblem", "task", "tasks", "view",
];

/// A key of a query names the problem if it ends in one of these, as `cpid` and `id_task` do.
const QUERY_KEYS: [&str; 5] = ["id", "no", "num", "problem", "task"];

/// Keys that have such an ending, but name the menu or the contest that the page was opened from.
const QUERY_FILLER: [&str; 4] = ["cid", "contestid", "itemid", "tid"];

/// Refuses a name that is not allowed, or is taken.
pub fn check(name: &str, root: &Path) -> Result<()> {
    check_form(name).with_context(|| format!("`{name}` cannot name a problem"))?;
    match holder(name, root)? {
        Some(holder) => bail!("the name `{name}` is taken: {holder}"),
        None => Ok(()),
    }
}

/// `name`, or else the first of `name-2`, `name-3` and so on that is free.
pub fn first_free(name: &str, root: &Path) -> Result<String> {
    let (mut candidate, mut number) = (name.to_owned(), 1);
    while holder(&candidate, root)?.is_some() {
        number += 1;
        candidate = format!("{name}-{number}");
    }
    Ok(candidate)
}

/// An allowed name: the site, then what the URL calls the problem, or else the title.
pub fn suggest(url: &str, title: &str) -> String {
    let url = judges::address(url);
    let site = url.as_ref().and_then(site).unwrap_or_default();
    let mut segments: Vec<_> = url.iter().flat_map(telling_segments).collect();
    if segments.is_empty() {
        segments.push(words(title).collect());
    }
    // A URL goes from the course or the contest to the problem, so a long one loses its start.
    while segments.len() > 1 && joined(site, &segments).len() > SUGGESTED_LENGTH {
        segments.remove(0);
    }
    let mut name = joined(site, &segments);
    name.truncate(SUGGESTED_LENGTH);
    if check_form(&name).is_err() {
        name.insert_str(0, "problem-");
    }
    name.trim_end_matches('-').to_owned()
}

/// The words of one folder in a URL's path, or of one value in its query.
type Segment = Vec<String>;

fn joined(site: &str, segments: &[Segment]) -> String {
    // AtCoder repeats the contest in each problem's name. A repeated number is kept.
    let is_echo = |a: &String, b: &String| a == b && a.parse::<u64>().is_err();
    words(site).chain(segments.concat()).dedup_by(is_echo).join("-")
}

/// `luogu` for `www.luogu.com.cn`, and nothing for an IP address.
fn site(url: &Url) -> Option<&str> {
    // A label in another script is spelt as `xn--` and noise.
    let tells = |label: &&str| !HOST_FILLER.contains(label) && !label.starts_with("xn--");
    url.domain()?.rsplit('.').skip(1).find(tells)
}

/// The segments that tell the problem.
fn telling_segments(url: &Url) -> Vec<Segment> {
    // Text in another script is escaped with `%`, and would give only hexadecimal noise.
    let readable = |folder: &str| folder.split('-').filter(|word| !word.contains('%')).join("-");
    let folders = url.path_segments().into_iter().flatten().map(readable);
    let values = url.query_pairs().filter(|(key, _)| is_telling_key(&key.to_lowercase()));
    let tells = |word: &String| !PATH_FILLER.contains(&word.as_str());
    let texts = folders.chain(values.map(|(_, value)| value.into_owned()));
    let mut segments: Vec<Segment> = texts.map(|it| words(&it).filter(tells).collect()).collect();
    segments.retain(|segment| !segment.is_empty());

    // A single-page site keeps a second path and query in the fragment.
    let route = url.fragment().map(|it| format!("/{}", it.replace('#', "/").trim_matches('/')));
    segments.extend(route.and_then(|it| url.join(&it).ok()).iter().flat_map(telling_segments));
    segments
}

fn is_telling_key(key: &str) -> bool {
    QUERY_KEYS.iter().any(|end| key.ends_with(end)) && !QUERY_FILLER.contains(&key)
}

/// The runs of ASCII letters and digits, in lower case.
fn words(text: &str) -> impl Iterator<Item = String> + '_ {
    let runs = text.split(|c: char| !c.is_ascii_alphanumeric());
    runs.filter(|run| !run.is_empty()).map(str::to_ascii_lowercase)
}

/// Whether a crate's name may hold this character.
pub fn is_allowed(character: char) -> bool {
    character.is_ascii_alphanumeric() || matches!(character, '-' | '_')
}

fn check_form(name: &str) -> Result<()> {
    ensure!(name.chars().all(is_allowed), "use only ASCII letters, digits, `-` and `_`");
    ensure!(name.starts_with(|c: char| c.is_ascii_alphabetic()), "start with a letter");
    ensure!(name.len() <= MAX_LENGTH, "use at most {MAX_LENGTH} characters");

    let name = folded(name);
    ensure!(syn::parse_str::<syn::Ident>(&name).is_ok() && name != "gen", "it is a Rust keyword");
    let port = name.strip_prefix("com").or(name.strip_prefix("lpt"));
    let is_port = port.is_some_and(|number| matches!(number.as_bytes(), [b'1'..=b'9']));
    let is_device = is_port || matches!(&*name, "aux" | "con" | "nul" | "prn");
    match &*name {
        "alloc" | "core" | "proc_macro" | "std" | "test" => bail!("Rust has such a crate"),
        "build" | "deps" | "examples" | "incremental" => bail!("cargo has such a folder"),
        _ if is_device => bail!("Windows allows no such folder"),
        _ => Ok(()),
    }
}

/// What has this name already, if anything does.
fn holder(name: &str, root: &Path) -> Result<Option<String>> {
    let is_twin = |other: &str| folded(other) == folded(name);
    for parent in PARENTS {
        for entry in fs::read_dir(root.join(parent)).into_iter().flatten() {
            let other = entry?.file_name().to_string_lossy().into_owned();
            if is_twin(&other) {
                return Ok(Some(format!("{parent}/{other} exists")));
            }
        }
    }
    // A second package of one name would make `cargo run -p <name>` ambiguous.
    let lock = fs::read_to_string(root.join(LOCK_FILE)).unwrap_or_default();
    let lock: Value = toml::from_str(&lock).context("bad Cargo.lock")?;
    let packages = lock["package"].as_array().into_iter().flatten();
    let twin = packages.filter_map(|package| package["name"].as_str()).find(|other| is_twin(other));
    Ok(twin.map(|other| format!("the workspace uses the package `{other}`")))
}

/// Some file systems ignore case, and cargo takes `-` for `_`.
fn folded(name: &str) -> String {
    name.to_ascii_lowercase().replace('-', "_")
}

#[cfg(test)]
mod tests {
    use crate::tasks::new::name::{check_form, suggest};

    #[test]
    fn malformed_and_reserved_names_are_refused() {
        let long = "x".repeat(65);
        let malformed = ["", "1a", "a b", "../up", "a.b", "é", &long];
        let reserved = ["fn", "Self", "async", "gen", "std", "proc-macro", "deps", "NUL", "com1"];
        for name in malformed.into_iter().chain(reserved) {
            assert!(check_form(name).is_err(), "{name}");
        }
    }

    #[test]
    fn a_name_comes_from_the_url() {
        let names = [
            ("https://codeforces.com/problemset/problem/118/A?locale=en", "codeforces-118-a"),
            ("https://codeforces.com/contest/118/problem/A", "codeforces-118-a"),
            ("https://atcoder.jp/contests/abc096/tasks/abc096_c", "atcoder-abc096-c"),
            ("https://cses.fi/problemset/task/1193/", "cses-1193"),
            ("https://open.kattis.com/problems/dungeon", "kattis-dungeon"),
            ("https://www.luogu.com.cn/problem/P1699", "luogu-p1699"),
            ("http://poj.org/problem?id=2251", "poj-2251"),
            ("https://usaco.org/index.php?page=viewproblem2&cpid=939", "usaco-939"),
            ("https://acm.timus.ru/problem.aspx?space=1&num=1033", "timus-1033"),
            ("https://vjudge.net/contest/7#problem/B", "vjudge-7-b"),
            ("https://example.org/contest/2/problem/2", "example-2-2"),
            ("https://example.org/problem/%E8%BF%B7%E5%AE%AB", "example-a-maze"),
            ("https://vjudge.net/problem/%E6%B4%9B%E8%B0%B7-P1699", "vjudge-p1699"),
            ("https://onlinejudge.org/index.php?Itemid=8&problem=725", "onlinejudge-725"),
            ("https://acmp.ru/index.asp?main=task&id_task=99", "acmp-99"),
            ("http://192.168.1.5:8080/problem/3", "problem-3"),
            ("https://me:secret@judge.example.org/#/problem?tab=2&id=7", "example-7"),
            ("http://[::1]:8080/problem/3", "problem-3"),
            ("cses.fi/problemset/task/1193", "cses-1193"),
            ("", "a-maze"),
        ];
        for (url, name) in names {
            assert_eq!(suggest(url, "A. Maze"), name);
        }
    }

    #[test]
    fn a_long_url_keeps_the_end_that_tells_its_problem() {
        let names = [
            (
                "https://atcoder.jp/contests/code-festival-2017-quala/tasks/code_festival_2017_quala_c",
                "atcoder-code-festival-2017-quala-c",
            ),
            (
                "https://www.facebook.com/codingcompetitions/hacker-cup/2023/round-2/problems/A1",
                "facebook-hacker-cup-2023-round-2-a1",
            ),
        ];
        for (url, name) in names {
            assert_eq!(suggest(url, "Maze"), name);
        }
    }

    #[test]
    fn any_title_gives_an_allowed_name() {
        let long = "word ".repeat(40);
        for title in ["", "迷宫", "Лабиринт 2", "2048", "fn", "NUL", "../..", "std", &long]
        {
            for url in ["", "http://10.0.0.1:81/", "файл", "https://例え.jp/問題"] {
                let name = suggest(url, title);
                assert!(check_form(&name).is_ok() && !name.ends_with('-'), "{name}");
            }
        }
    }
}
