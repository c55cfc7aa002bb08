//! The progress bar of the long tasks. It shows on standard error, and only on a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar that clears itself when it is dropped.
pub fn bar(steps: u64, message: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len}, {eta} left  {wide_msg}");
    ProgressBar::new(steps)
        .with_style(style.expect("the template is valid"))
        .with_message(message.to_owned())
        .with_finish(ProgressFinish::AndClear)
}
