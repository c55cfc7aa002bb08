use super::is_part_of;

fn agree(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|line| format!("\nfn f() {{\n    _0 = {line};\n}}\n"));
    is_part_of(&one, &other, &["Range"].into())
}

#[test]
fn order_signs_and_owners_count() {
    assert!(!agree("Sub(copy _1, copy _2)", "Sub(copy _2, copy _1)"));
    assert!(!agree("const -1_i32", "const 1_i32"));
    assert!(!agree("<A as From<B>>::from(_1)", "<B as From<A>>::from(_1)"));
    assert!(!agree("std::ops::Range::len(_1)", "grid::Range::len(_1)"));
}

#[test]
fn modules_do_not_count() {
    assert!(agree(
        "a::<impl From<b::B> for A<fn() -> u8>>::from",
        "<A<fn() -> u8> as From<B>>::from"
    ));
    assert!(agree("a::<impl b::Grid<2>>::new(_1)", "Grid::<2>::new(_1)"));
}
