//! What `cargo xtask bench gridcore` needs to time the examples: their inputs, and a checker.

mod checker;
mod maps;
mod workloads;

fn main() {
    let generate = |_: &mut _| unreachable!("`stress` takes only problems");
    stresskit::Kit::new(generate).checker(checker::check).workloads(workloads::ALL).run();
}
