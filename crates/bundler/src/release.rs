//! A version as people state it, which may leave out its last numbers.

use std::fmt;
use std::str::FromStr;

use cargo_metadata::semver::{self, Comparator, Version};
use serde::Deserialize;

/// `0.14.0`, or `1.89`, which stands for any `1.89.x`.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Release(Comparator);

impl Release {
    /// Whether `version` is one that it stands for.
    #[must_use]
    pub fn covers(&self, version: &Version) -> bool {
        self.0.matches(version)
    }

    /// The lowest version that it stands for.
    #[must_use]
    pub fn first(&self) -> Version {
        Version::new(self.0.major, self.0.minor.unwrap_or(0), self.0.patch.unwrap_or(0))
    }
}

impl FromStr for Release {
    type Err = semver::Error;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        format!("={text}").parse().map(Self)
    }
}

impl TryFrom<String> for Release {
    type Error = semver::Error;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.0.to_string().trim_start_matches('='))
    }
}
