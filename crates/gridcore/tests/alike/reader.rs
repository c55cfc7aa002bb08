//! Reads a text with each call, and says what came of it. It is part of the test, and also a program
//! that the test builds in the bundled configuration.

use std::fmt::Debug;

use gridcore::{Input, Legend, Result, Until};

const LEGEND: Legend<1> = Legend { open: "0", wall: "1", marks: ["2"] };

pub const CALLS: usize = 15;

type Call = fn(&mut Input, [usize; 2]) -> Result<String>;

/// A line for each call: what it read and what comes next, or why it refused.
pub fn outcomes(text: &[u8]) -> Vec<String> {
    fn shown(value: impl Debug) -> String {
        format!("{value:?}")
    }
    let calls: [Call; CALLS] = [
        |input, size| input.table::<char, 2>(size).map(shown),
        |input, size| input.table::<i8, 2>(size).map(shown),
        |input, size| input.digits(size).map(shown),
        |input, size| input.grid(size, &LEGEND).map(shown),
        |input, size| input.plain_grid(size, "02", "1").map(shown),
        |input, size| input.cell(size, 0).map(shown),
        |input, _| input.map().map(shown),
        |input, _| input.size_ahead::<u8>().map(shown),
        |input, _| input.line_integers::<u8>().map(shown),
        |input, size| Ok(shown(input.picture(Until::Rows(size[0]))?.map(|it| it.to_table('?')))),
        |input, _| Ok(shown(input.picture(Until::BlankLine)?.map(|it| it.to_table('?')))),
        |input, _| Ok(shown(input.picture(Until::LineStarting('2'))?.map(|it| it.to_table('?')))),
        |input, _| input.list::<f64>(3).map(shown),
        |input, size| Ok(shown((input.digits(size)?, input.line()?))),
        |input, size| Ok(shown((input.digits(size)?, input.has_more()?))),
    ];
    let outcome = |call: Call| {
        let mut input = Input::new(text);
        match input.read().and_then(|size| call(&mut input, size)) {
            Ok(value) => format!("read {value:?}, then {:?}", input.read::<String>().ok()),
            Err(error) => format!("refused: {:?}", error.to_string()),
        }
    };
    calls.map(outcome).to_vec()
}

/// Takes a file of texts, with the byte FF between them.
#[cfg(not(test))]
fn main() {
    let texts = std::fs::read(std::env::args_os().nth(1).unwrap()).unwrap();
    texts.split(|&byte| byte == 0xff).flat_map(outcomes).for_each(|line| println!("{line}"));
}
