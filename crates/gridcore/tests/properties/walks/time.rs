//! Waiting: it gives the right distance or a panic that names the call to use, and never a wrong one.

use std::panic::{catch_unwind, AssertUnwindSafe};

use gridcore::moves::{RIGHT, WAIT};
use gridcore::{Grid, Step};

/// The distance along a hall of three cells, or `Err` if the walk says that waiting would pay.
/// `toll` is given the time, and gives the cost of the middle cell unless that is shut.
fn through_gate(toll: &dyn Fn(usize) -> Option<usize>) -> Result<Option<usize>, ()> {
    let cost = |step: Step<2>| if step.to == [0, 1] { toll(step.distance) } else { Some(1) };
    let hall = Grid::full([1, 3]);
    let walk = hall.walk().moves([RIGHT, WAIT]).allow(|step| cost(step).is_some());
    let walk = walk.cost(|step| cost(step).unwrap());
    catch_unwind(AssertUnwindSafe(|| walk.distance([0, 0], [0, 2]))).map_err(|panic| {
        let message = panic.downcast::<String>().unwrap();
        assert!(message.contains("waiting would pay") && message.contains("`timed`"), "{message}");
    })
}

fn assert_right_or_refused(what: &str, toll: &dyn Fn(usize) -> Option<usize>) {
    let best = (0..2_000_000).find_map(|time| toll(time).map(|_| time)).and_then(|first| {
        (first..first + 1000).filter_map(|time| Some(time + toll(time)? + 1)).min()
    });
    let found = through_gate(toll);
    assert!(found.is_err() || found == Ok(best), "{what}: found {found:?}, expected {best:?}");
}

#[test]
fn a_gate_that_opens_for_good_is_never_missed() {
    for opening in [1, 2, 7, 8, 9, 100, 1_000_000] {
        assert_right_or_refused(&format!("from {opening}"), &|time| (time >= opening).then_some(1));
    }
}

#[test]
fn a_gate_that_opens_for_a_moment_is_never_missed() {
    for moment in 1..40 {
        assert_right_or_refused(&format!("at {moment}"), &|time| (time == moment).then_some(1));
        let toll = |time| (time % (moment + 1) == moment).then_some(1);
        assert_right_or_refused(&format!("in each {}", moment + 1), &toll);
    }
}

#[test]
fn a_toll_that_falls_is_never_missed() {
    for (dear, fall) in [(3, 1), (10, 3), (100, 20), (12, 9), (100, 70), (900, 600)] {
        let toll = |time| Some(if time < fall { dear } else { 1 });
        assert_right_or_refused(&format!("{dear} until {fall}"), &toll);
    }
    assert_right_or_refused("sharing", &|time| Some(400 / (time + 1)));
}

#[test]
fn a_wait_that_cannot_pay_is_harmless() {
    assert_eq!(through_gate(&|_| Some(50)), Ok(Some(51)));
    assert_eq!(through_gate(&|_| None), Ok(None));
    assert_eq!(through_gate(&|time| (time < 5).then_some(1)), Ok(Some(2)));
    assert_eq!(through_gate(&|time| Some(9 + time)), Ok(Some(10)));
    // This toll falls no faster than time passes, as that of a traffic light does.
    assert_eq!(through_gate(&|time| Some(1 + 30_usize.saturating_sub(time))), Ok(Some(32)));
}

#[test]
fn a_wait_is_one_move_under_any_slide() {
    // A gate opens after one wait, and then one slide reaches the goal.
    let gate = |step: Step<2>| (step.offset == WAIT || step.state == 1).then_some(1);
    let hall = Grid::full([1, 3]);
    let walk = || hall.walk().moves([RIGHT, WAIT]).states(2, gate);
    for walk in [walk().slide(1..=2), walk().slide(2..=2), walk().slide_until_blocked()] {
        assert_eq!(walk.distance([0, 0], [0, 2]), Some(2));
    }
}
