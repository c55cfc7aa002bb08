//! The results as a Markdown table that also lines up in a terminal.

use std::iter;

use itertools::Itertools;

use crate::process::{Usage, MB};

pub struct Row {
    pub problem: String,
    pub workload: String,
    pub bytes: u64,
    pub solver: Usage,
    pub baseline: Option<Rival>,
}

/// What a baseline used.
#[derive(Clone, Copy)]
pub struct Rival {
    pub kind: &'static str,
    pub usage: Usage,
}

/// The table, then the mean and the worst speed-up of each problem and of all together. Each
/// kind of baseline has its own, as a mean over two kinds would say nothing of either.
pub fn render(rows: &[Row]) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let has_baseline = rows.iter().any(|row| row.baseline.is_some());
    let columns = if has_baseline { HEADINGS.len() } else { SOLVER_COLUMNS };
    let cells: Vec<_> =
        iter::once(HEADINGS.map(String::from)).chain(rows.iter().map(cells)).collect();
    let width = |column: usize| cells.iter().map(|row| row[column].len()).max().unwrap_or(0);
    let widths: Vec<_> = (0..columns).map(width).collect();

    let mut lines: Vec<_> = cells.iter().map(|row| line(row, &widths)).collect();
    // A colon at its end makes Markdown align a column to the right.
    let mut rules: Vec<_> = widths.iter().map(|width| "-".repeat(width - 1) + ":").collect();
    rules[0] = "-".repeat(widths[0]);
    lines.insert(1, line(&rules, &widths));

    let mut summaries = Vec::new();
    for kind in rows.iter().filter_map(kind).unique() {
        summaries.extend(summaries_beside(kind, rows));
    }
    if !summaries.is_empty() {
        lines.push(format!("\n{}", summaries.join("\n")));
    }
    lines.join("\n") + "\n"
}

const HEADINGS: [&str; 8] = [
    "workload",
    "input MB",
    "CPU ms",
    "peak MB",
    "baseline ms",
    "baseline MB",
    "speed-up",
    "beside",
];

/// How many of the headings need no baseline.
const SOLVER_COLUMNS: usize = 4;

/// A cell for each of `widths`: the name to the left, and the figures to the right.
fn line(cells: &[String], widths: &[usize]) -> String {
    let figures = cells.iter().zip(widths).skip(1).map(|(cell, width)| format!("{cell:>width$}"));
    format!("| {:width$} | {} |", cells[0], figures.format(" | "), width = widths[0])
}

fn cells(row: &Row) -> [String; 8] {
    let figure = |value: Option<f64>| value.map_or("-".into(), |value| format!("{value:.1}"));
    let megabytes = |bytes: Option<u64>| figure(bytes.map(|bytes| bytes as f64 / MB as f64));
    let millis = |usage: Option<Usage>| figure(usage.map(|usage| usage.cpu.as_secs_f64() * 1e3));
    [
        format!("{}/{}", row.problem, row.workload),
        megabytes(Some(row.bytes)),
        millis(Some(row.solver)),
        megabytes(row.solver.memory),
        millis(row.baseline.map(|it| it.usage)),
        megabytes(row.baseline.and_then(|it| it.usage.memory)),
        speed_up(row).map_or("-".into(), |ratio| format!("{ratio:.2}x")),
        kind(row).unwrap_or("-").into(),
    ]
}

fn kind(row: &Row) -> Option<&'static str> {
    Some(row.baseline?.kind)
}

fn speed_up(row: &Row) -> Option<f64> {
    Some(row.baseline?.usage.cpu.div_duration_f64(row.solver.cpu)).filter(|ratio| ratio.is_normal())
}

fn summaries_beside(wanted: &str, rows: &[Row]) -> Vec<String> {
    let rows: Vec<_> = rows.iter().filter(|row| kind(row) == Some(wanted)).collect();
    let problems = rows.chunk_by(|a, b| a.problem == b.problem);
    let mut lines: Vec<_> = problems.filter_map(|rows| summary(&rows[0].problem, rows)).collect();
    if lines.len() > 1 {
        lines.extend(summary("all", &rows));
    }
    lines.iter().map(|line| format!("{line}, beside {wanted}")).collect()
}

fn summary(title: &str, rows: &[&Row]) -> Option<String> {
    let ratios: Vec<_> = rows.iter().filter_map(|row| Some((speed_up(row)?, row))).collect();
    let (worst, row) = ratios.iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
    let mean =
        (ratios.iter().map(|(ratio, _)| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp();
    Some(format!("- {title}: geometric mean {mean:.2}x, worst {worst:.2}x ({})", row.workload))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use crate::process::{Usage, MB};
    use crate::tasks::bench::table::{render, Rival, Row};

    #[test]
    fn each_kind_of_baseline_has_its_own_geometric_mean() {
        let usage = |ms| {
            let time = Duration::from_millis(ms);
            Usage { time, cpu: time, memory: Some(2 * MB) }
        };
        let row = |workload: &str, baseline: Option<(&'static str, u64)>| Row {
            problem: "p".into(),
            workload: workload.into(),
            bytes: MB / 2,
            solver: usage(10),
            baseline: baseline.map(|(kind, ms)| Rival { kind, usage: usage(ms) }),
        };
        let expected = "\
| workload | input MB | CPU ms | peak MB | baseline ms | baseline MB | speed-up | beside |
| -------- | -------: | -----: | ------: | ----------: | ----------: | -------: | -----: |
| p/a      |      0.5 |   10.0 |     2.0 |        80.0 |         2.0 |    8.00x |    C++ |
| p/b      |      0.5 |   10.0 |     2.0 |         5.0 |         2.0 |    0.50x |   Rust |
| p/c      |      0.5 |   10.0 |     2.0 |        20.0 |         2.0 |    2.00x |    C++ |
| p/d      |      0.5 |   10.0 |     2.0 |           - |           - |        - |      - |

- p: geometric mean 4.00x, worst 2.00x (c), beside C++
- p: geometric mean 0.50x, worst 0.50x (b), beside Rust
";
        let rows = [
            row("a", Some(("C++", 80))),
            row("b", Some(("Rust", 5))),
            row("c", Some(("C++", 20))),
            row("d", None),
        ];
        assert_eq!(render(&rows), expected);
    }
}
