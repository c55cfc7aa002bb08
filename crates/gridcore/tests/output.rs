//! The helpers for printing, and `Debug` for the types of input and output.

use std::fmt::Debug;

use gridcore::{answer, Colour, Drawing, Error, Input, Legend, OrMinusOne, Output, Until};

#[test]
fn a_list_is_one_line_with_no_space_at_its_end() {
    let text = answer("", |_, out| {
        out.write_list(["a", "é"])?;
        out.write_list(0..0)?;
        out.write_list([-1.5].as_slice())
    });
    assert_eq!(text.unwrap(), "a é\n\n-1.5\n");
}

#[test]
fn yes_and_no_come_in_both_spellings() {
    let text = answer("", |_, out| {
        [true, false]
            .into_iter()
            .try_for_each(|it| out.write_yes_no(it).and(out.write_yes_no_upper(it)))
    });
    assert_eq!(text.unwrap(), "Yes\nYES\nNo\nNO\n");
}

#[test]
fn any_missing_integer_is_minus_one() {
    macro_rules! check {
        ($($integer:ty)*) => {$(
            assert_eq!([None, Some(7 as $integer)].map(OrMinusOne::or_minus_one), [-1, 7]);
        )*};
    }
    check!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
    assert_eq!(Some(i64::MIN).or_minus_one(), i64::MIN);
}

#[test]
#[should_panic = "does not fit in an i64"]
fn an_integer_too_large_for_the_result_is_never_wrapped() {
    let _ = Some(u64::MAX).or_minus_one();
}

#[test]
fn the_public_types_have_debug() {
    fn has_debug<T: Debug>() {}
    has_debug::<(Colour, Drawing<2>, Error, Legend<1>, Until)>();
    let shown = format!("{:?}", (Input::new(&b""[..]), Output::new(Vec::new())));
    let line = if cfg!(feature = "local") { "line: 1, " } else { "" };
    assert_eq!(shown, format!("(Input {{ {line}.. }}, Output {{ .. }})"));
}
