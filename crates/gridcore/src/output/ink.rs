//! Characters in colour.

use std::fmt;

/// A colour for a drawing. It shows only under `--show`, on a terminal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Colour {
    Plain,
    // From here on, each value is the colour's code on an ANSI terminal.
    Red = 31,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
}

/// A character in a colour. `{:#}` prints it with the colour.
#[derive(Clone, Copy, Debug)]
pub struct Ink {
    pub symbol: char,
    pub colour: Colour,
}

impl fmt::Display for Ink {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if f.alternate() && self.colour != Colour::Plain {
            // Bold and the colour, then the character, then back to normal.
            write!(f, "\x1b[1;{}m{}\x1b[0m", self.colour as u8, self.symbol)
        } else {
            fmt::Display::fmt(&self.symbol, f)
        }
    }
}
