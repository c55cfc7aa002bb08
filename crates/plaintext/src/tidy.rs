//! Line ends and no-break spaces, a piece of text at a time.

use std::collections::VecDeque;
use std::iter::repeat;

/// The two bytes of a no-break space in UTF-8. Latin-1 has only the second.
const NO_BREAK_LEAD: u8 = 0xc2;
const NO_BREAK: u8 = 0xa0;

/// What the bytes so far leave open.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tidy {
    #[default]
    Settled,
    /// This many CRs in a row. The first has ended its line. The others end lines of their own,
    /// unless an LF follows.
    AfterCrs(usize),
    /// A [`NO_BREAK_LEAD`] is held back.
    AfterLead,
    /// A UTF-8 character lacks this many bytes, which may well be [`NO_BREAK`].
    InCharacter(u32),
}

impl Tidy {
    /// Whether `piece` is plain as it stands: ASCII, with an LF after each CR.
    pub fn leaves_alone(self, piece: &[u8]) -> bool {
        let Some((&last, _)) = piece.split_last() else { return false };
        // A fold has no early exit, so the compiler turns it into vector code.
        let pairs = piece.iter().zip(&piece[1..]);
        let has_lone_cr = pairs.fold(false, |has, (&a, &b)| has | ((a == b'\r') & (b != b'\n')));
        self == Tidy::Settled && last != b'\r' && !has_lone_cr && piece.is_ascii()
    }

    /// Adds the plain form of `piece` to `text`.
    pub fn append(&mut self, piece: &[u8], text: &mut VecDeque<u8>) {
        for &byte in piece {
            *self = self.after(byte, text);
        }
    }

    /// Adds what was held back.
    pub fn finish(&mut self, text: &mut VecDeque<u8>) {
        match std::mem::take(self) {
            Tidy::AfterCrs(count) => text.extend(repeat(b'\n').take(count - 1)),
            Tidy::AfterLead => text.push_back(NO_BREAK_LEAD),
            Tidy::Settled | Tidy::InCharacter(_) => {}
        }
    }

    fn after(mut self, byte: u8, text: &mut VecDeque<u8>) -> Tidy {
        let (plain, next) = match (self, byte) {
            (Tidy::AfterCrs(_), b'\n') => return Tidy::Settled,
            (Tidy::AfterCrs(count), b'\r') => return Tidy::AfterCrs(count + 1),
            (Tidy::AfterLead, NO_BREAK) => (b' ', Tidy::Settled),
            (Tidy::InCharacter(1), 0x80..=0xbf) => (byte, Tidy::Settled),
            (Tidy::InCharacter(lacks), 0x80..=0xbf) => (byte, Tidy::InCharacter(lacks - 1)),
            _ => {
                self.finish(text);
                match byte {
                    b'\r' => (b'\n', Tidy::AfterCrs(1)),
                    NO_BREAK => (b' ', Tidy::Settled),
                    NO_BREAK_LEAD => return Tidy::AfterLead,
                    0xc3..=0xf4 => (byte, Tidy::InCharacter(byte.leading_ones() - 1)),
                    _ => (byte, Tidy::Settled),
                }
            }
        };
        text.push_back(plain);
        next
    }
}
