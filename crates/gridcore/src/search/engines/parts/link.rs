//! How a node was reached, in as few bits as that takes.

/// The move into a node.
#[derive(Clone, Copy)]
pub struct Arrival {
    /// Its place among the board's ways.
    pub way: usize,
    pub steps: usize,
    pub state_before: usize,
}

/// A packed [`Arrival`]. From the low bits up: the way plus two, the steps less one, and the state
/// before. So it is never 0, which a table of links keeps for nodes that have none yet.
#[derive(Clone, Copy, PartialEq)]
pub struct Link(pub u64);

const SOURCE: Link = Link(1);
const FIRST_WAY: usize = 2;

/// The link of a source.
impl Default for Link {
    fn default() -> Self {
        SOURCE
    }
}

/// The bits at which the fields of a [`Link`] start.
#[derive(Clone, Copy)]
pub struct Packing {
    steps_at: u32,
    state_at: u32,
    /// The bits that a link takes: a power of two, so that none lies across two words.
    pub width: usize,
}

impl Packing {
    #[inline]
    pub fn new(ways: usize, most_steps: usize, states: usize) -> Self {
        let bits_for = |values: usize| usize::BITS - values.saturating_sub(1).leading_zeros();
        let steps_at = bits_for(FIRST_WAY + ways);
        let state_at = steps_at + bits_for(most_steps);
        let width = (state_at + bits_for(states)).next_power_of_two() as usize;
        Packing { steps_at, state_at, width }
    }

    #[inline(always)]
    pub fn pack(self, Arrival { way, steps, state_before }: Arrival) -> Link {
        let (steps, state) = (steps as u64 - 1, state_before as u64);
        Link((FIRST_WAY + way) as u64 | steps << self.steps_at | state << self.state_at)
    }

    /// `None` for a source.
    #[inline(always)]
    pub fn unpack(self, link: Link) -> Option<Arrival> {
        let below = |bit: u32| link.0 & ((1 << bit) - 1);
        (link != SOURCE).then(|| Arrival {
            way: below(self.steps_at) as usize - FIRST_WAY,
            steps: (below(self.state_at) >> self.steps_at) as usize + 1,
            state_before: (link.0 >> self.state_at) as usize,
        })
    }
}
