//! The places where a search may end.

use crate::memory;
use crate::search::engines::parts::frame::Frame;
use crate::search::engines::parts::marks::{self, Marks};
use crate::search::place::{self, Place};

pub struct Goals {
    /// Each goal as its spot and its state, sorted.
    places: Vec<(usize, Option<usize>)>,
    /// A bit for each spot from the first goal's to the last one's, set where there is a goal.
    marked: Vec<u64>,
    first: usize,
}

impl Goals {
    #[track_caller]
    pub fn new<const N: usize>(
        goals: impl IntoIterator<Item = impl Place<N>>,
        frame: &Frame<N>,
        states: usize,
    ) -> Self {
        let mut places = Vec::new();
        for goal in goals {
            let cell = place::checked(goal, frame.size, states);
            memory::push(&mut places, (frame.spot_of(cell), goal.state()));
        }
        places.sort_unstable();
        let [first, last] = [places.first(), places.last()].map(|end| end.map_or(0, |end| end.0));
        let mut marked = marks::unmarked(last - first);
        for (spot, _) in &places {
            marked.add(spot - first);
        }
        Goals { places, marked, first }
    }

    #[inline(always)]
    pub fn spots(&self) -> impl ExactSizeIterator<Item = usize> + '_ {
        self.places.iter().map(|&(spot, _)| spot)
    }

    #[inline(always)]
    pub fn holds(&self, spot: usize, state: usize) -> bool {
        let lists = |state| self.places.binary_search(&(spot, state)).is_ok();
        self.marked.has(spot.wrapping_sub(self.first)) && (lists(None) || lists(Some(state)))
    }
}
