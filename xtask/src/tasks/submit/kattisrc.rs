//! Kattis has many hosts. Its client sends to the one in `.kattisrc`, whichever had the problem.

use std::env;
use std::path::Path;

use anyhow::{anyhow, ensure, Result};
use configparser::ini::Ini;
use url::Url;

use crate::{judges, text};

/// The host that is taken where no `.kattisrc` names one.
const PUBLIC_HOST: &str = "open.kattis.com";

/// Fails unless the client at `program` would send to the host of `page`.
pub fn require_host_of(page: &Url, program: &Path) -> Result<()> {
    // The client's own list, in which a later file overrules an earlier one.
    let files = [
        Some("/usr/local/etc/kattisrc".into()),
        env::home_dir().map(|home| home.join(".kattisrc")),
        Some(program.with_file_name(".kattisrc")),
        program.canonicalize().ok().map(|real| real.with_file_name(".kattisrc")),
    ];
    let mut settings = Ini::new();
    for file in files.into_iter().flatten().filter(|file| file.is_file()) {
        settings.load_and_append(file).map_err(|error| anyhow!(error))?;
    }
    let named = settings.get("kattis", "submissionurl").or(settings.get("kattis", "hostname"));
    let address = named.as_deref().unwrap_or(PUBLIC_HOST);
    let host = page.host_str().unwrap_or_default();
    ensure!(
        judges::address(address).is_some_and(|url| url.host_str() == Some(host)),
        "the problem is on {host}, but the client sends to {}: save https://{host}/download/kattisrc \
         as .kattisrc in your home folder, or pass --any-host",
        named.map_or("a host that no .kattisrc names".into(), |named| text::escaped(&named))
    );
    Ok(())
}
