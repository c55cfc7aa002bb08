//! Random inputs and a naive answer to them, for `cargo xtask stress`. None of this is bundled.

use stresskit::{Dice, Kit};

fn main() {
    // Where several answers are right, add `.checker(check)`: see gridcore's docs/kits.md.
    Kit::new(generate).oracle(oracle).run();
}

/// One valid input. Take every choice from the dice, and a failing input shrinks by itself.
fn generate(_dice: &mut Dice) -> String {
    todo!("write the generator")
}

/// A right output, found in the plainest way. Leave gridcore out, so that no bug is shared.
fn oracle(_input: &str) -> String {
    todo!("write the oracle")
}
