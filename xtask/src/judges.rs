//! What is known of each judge, from the table that the tool carries and the user's own tables.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use anyhow::{bail, ensure, Result};
use bundler::{Offer, Release};
use cargo_metadata::Edition;
use itertools::Itertools;
use serde::Deserialize;
use url::Url;

use crate::settings::JudgeTable;
use crate::text;
use crate::workspace::Problem;

/// The judges that every workspace has. docs/judges.md explains each key.
const CARRIED: &str = include_str!("../judges.toml");

/// Where a workspace may list judges, from its root. An earlier file overrules a later one.
pub const FILES: [&str; 2] = ["judges.toml", "xtask/judges.toml"];

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Judge {
    /// Its key in the file.
    #[serde(skip)]
    pub name: String,
    editions: Vec<Edition>,
    pub rust: Option<Release>,
    #[serde(default)]
    pub cfg: Vec<String>,
    /// The most source that it takes, as it `counts` that.
    pub limit: Option<usize>,
    #[serde(default)]
    pub counts: Counting,
    #[serde(default)]
    pub crates: BTreeMap<String, Offer>,
    #[serde(default)]
    sites: Vec<String>,
    #[serde(default)]
    elsewhere: BTreeMap<String, String>,
    /// The `[package.metadata.judge]` that an import starts from.
    pub judging: Option<JudgeTable>,
    pub client: Option<Client>,
}

/// The program that sends a file to a judge.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct Client {
    pub program: String,
    /// With `{file}`, `{url}` and `{id}` to be filled in.
    pub args: Vec<String>,
    /// What stands before a problem's id in its URL.
    pub id_after: Option<String>,
    /// The same for other parts, such as `{contest}`, which a URL need not have.
    #[serde(default)]
    pub after: BTreeMap<String, String>,
    /// What it prints on a success. It overrules `failures` and `receipt`.
    pub success: Option<Success>,
    /// Words that mean a failure, whatever its exit status.
    #[serde(default)]
    pub failures: Vec<String>,
    /// Words without which the file has not arrived.
    pub receipt: Option<String>,
    /// Whether it sends to the host in `.kattisrc`.
    #[serde(default)]
    pub kattisrc: bool,
    /// Where to get it.
    pub from: Option<String>,
}

/// A client's own sign of success, which it must print as well as exit with 0.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Success {
    /// These words, anywhere.
    Words(String),
    /// This line, as the last of those that start with its first word.
    Verdict(String),
}

impl Client {
    /// Whether this is the `known` program, perhaps under a name such as `cses-cli-linux`.
    fn is(&self, known: &Self) -> bool {
        let file = Path::new(&self.program).file_name().unwrap_or_default();
        file.to_string_lossy().starts_with(&known.program) || self.from == known.from
    }
}

/// How a judge measures a source. It is displayed as the unit.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Counting {
    #[default]
    Bytes,
    Characters,
    /// A browser sends each line end of a pasted text as CRLF.
    PastedCharacters,
}

impl Counting {
    pub fn size(self, source: &str) -> usize {
        match self {
            Self::Bytes => source.len(),
            Self::Characters => source.chars().count(),
            Self::PastedCharacters => {
                let bare_line_ends = source.matches('\n').count() - source.matches("\r\n").count();
                source.chars().count() + bare_line_ends
            }
        }
    }
}

impl fmt::Display for Counting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Bytes => "bytes",
            Self::Characters => "characters",
            Self::PastedCharacters => "characters with each line end as two",
        })
    }
}

/// The judge `name` of the workspace at `root`, which must take Rust.
pub fn named(root: &Path, name: &str, problem: &Problem) -> Result<Judge> {
    let judges = all(root)?;
    let Some(judge) = judges.iter().find(|judge| judge.name.eq_ignore_ascii_case(name)) else {
        let names = judges.iter().map(|judge| &judge.name).sorted().join(", ");
        bail!("no judge is named `{name}`; there are: {names}")
    };
    if judge.takes_rust() {
        return Ok(judge.clone());
    }
    match judges.iter().find_map(|judge| judge.elsewhere.get(&problem.name)) {
        Some(place) => bail!("{name} takes no Rust; submit {} at {place}", problem.name),
        None => bail!(
            "{name} takes no Rust, and judges.toml names no other judge that has {}",
            problem.name
        ),
    }
}

/// The judge that `problem` comes from, if that is listed and takes Rust.
pub fn home_of(root: &Path, problem: &Problem) -> Result<Option<Judge>> {
    problem.url.as_deref().map_or(Ok(None), |url| at(root, url))
}

/// The judge that has the page `url`, if that is listed and takes Rust.
pub fn at(root: &Path, url: &str) -> Result<Option<Judge>> {
    let Some(url) = address(url) else { return Ok(None) };
    Ok(all(root)?.into_iter().find(|judge| judge.takes_rust() && judge.serves(&url)))
}

/// Reads a URL as a browser's address bar does, where the scheme may be left out.
pub fn address(text: &str) -> Option<Url> {
    Url::parse(text).ok().filter(Url::has_host).or(Url::parse(&format!("https://{text}")).ok())
}

/// The judges of the workspace at `root`. The user's own come first, and replace those of their name.
fn all(root: &Path) -> Result<Vec<Judge>> {
    let carried = parse(CARRIED)?;
    let mut own = Vec::new();
    for file in FILES {
        own.extend(text::parse_if_there(&root.join(file), parse)?.unwrap_or_default());
    }
    // A program's sign of success is the same in whichever table it is named.
    let clients = own.iter_mut().filter_map(|judge| judge.client.as_mut());
    for client in clients.filter(|client| client.success.is_none()) {
        let mut known = carried.iter().filter_map(|judge| judge.client.as_ref());
        client.success = known.find(|it| client.is(it)).and_then(|it| it.success.clone());
    }
    Ok(own.into_iter().chain(carried).unique_by(|judge| judge.name.to_lowercase()).collect())
}

fn parse(text: &str) -> Result<Vec<Judge>> {
    let judges: BTreeMap<String, Judge> = toml::from_str(text)?;
    Ok(judges.into_iter().map(|(name, judge)| Judge { name, ..judge }).collect())
}

impl Judge {
    /// The edition `wanted`, or else the crate's `own` if the judge offers it, or else its first.
    pub fn edition(&self, wanted: Option<Edition>, own: Edition) -> Result<Edition> {
        let own = Some(own).filter(|own| self.editions.contains(own));
        let edition = wanted.or(own).unwrap_or(self.first_edition());
        let (name, offered) = (&self.name, self.editions.iter().join(" and "));
        ensure!(self.editions.contains(&edition), "{name} offers edition {offered}, not {edition}");
        Ok(edition)
    }

    pub fn first_edition(&self) -> Edition {
        self.editions[0]
    }

    fn takes_rust(&self) -> bool {
        !self.editions.is_empty()
    }

    /// Whether the host of `url` is one of its sites, or lies under one.
    pub fn serves(&self, url: &Url) -> bool {
        let dotted = |url: &Url| format!(".{}", url.host_str().unwrap_or_default());
        let mut sites = self.sites.iter().filter_map(|site| address(site));
        sites.any(|site| dotted(url).ends_with(&dotted(&site)))
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use crate::judges::{at, Counting};

    #[test]
    fn a_page_belongs_to_the_judge_of_its_host() {
        let pages = [
            ("https://Open.Kattis.com:443/problems/ads", Some("kattis")),
            ("https://m1.codeforces.com/contest/1/problem/A", Some("codeforces")),
            ("https://codeforces.net/contest/1/problem/A", Some("codeforces")),
            ("http://codeforc.es/contest/1/problem/A", Some("codeforces")),
            ("cses.fi/problemset/task/1193", Some("cses")),
            ("https://me:secret@dmoj.ca/problem/a", Some("dmoj")),
            ("https://atcoder.jp:x@example.org/", None),
            ("https://notatcoder.jp/atcoder.jp", None),
            ("", None),
        ];
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        for (url, name) in pages {
            assert_eq!(at(root, url).unwrap().map(|judge| judge.name).as_deref(), name, "{url}");
        }
    }

    #[test]
    fn each_judge_counts_in_its_own_way() {
        let ways = [Counting::Bytes, Counting::Characters, Counting::PastedCharacters];
        assert_eq!(ways.map(|way| way.size("é\n█\r\n")), [8, 5, 6]);
    }
}
