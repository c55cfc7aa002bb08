//! BFS on tiles of 8 by 8 cells, one word each, so that a shift takes up to 64 cells a step.
//!
//! A front is seldom level, and a square holds more of a slanted line than a row does. Bit
//! `8 * row + column` stands for a cell of a tile. An offset cuts a tile into at most four pieces,
//! each of which lands in one tile:
//!
//! ```text
//! a a a a a a b b     For the offset [1, 2], piece a stays in its tile. Piece b lands in the
//! a a a a a a b b     tile to the right, c in the one below, and d in the one below that to
//! . . .               the right. Each is one mask and one rotation.
//! c c c c c c d d
//! ```

use std::mem;

use crate::grid::{bits, size, Grid};
use crate::places::{self, Places};
use crate::scratch::Scratch;

/// The side of a tile.
const SIDE: usize = 8;
/// How far back a piece looks for others that land in its tile. Missing one costs only time.
const LOOK_BACK: usize = 32;
/// The cells in the first column of a tile.
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

pub struct Tiles<'a, const N: usize> {
    open: &'a Grid<N>,
    /// The number of tiles along each axis.
    counts: [usize; N],
    /// Those that land in the same tile stand together.
    pieces: Vec<Piece<N>>,
    /// For each tile, its walls and the cells that have been reached; and the cells of the next
    /// layer. The walls are filled in when the search first gets there.
    tiles: Scratch<[u64; 2]>,
    /// The tiles that have cells in the next layer.
    touched: Vec<[usize; N]>,
    /// The tiles that have cells at `distance`, with those cells.
    layer: Vec<([usize; N], u64)>,
    pub distance: usize,
}

struct Piece<const N: usize> {
    cells: u64,
    rotation: u32,
    /// From the tile that it leaves to the one that it lands in.
    offset: [isize; N],
    /// Whether it ends a run of pieces with that offset.
    is_last: bool,
}

impl<'a, const N: usize> Tiles<'a, N> {
    /// A search whose first layer is the open ones of `sources`.
    #[track_caller]
    pub fn new<const MANY: bool>(
        open: &'a Grid<N>,
        moves: impl ExactSizeIterator<Item = [isize; N]>,
        sources: impl Places<N, MANY>,
    ) -> Self {
        let counts = std::array::from_fn(|axis| open.size()[axis].div_ceil(side::<N>(axis)));
        let (pieces, tiles) =
            (Vec::with_capacity(4 * moves.len()), Scratch::new(size::area(&counts)));
        let mut search = Tiles {
            open,
            counts,
            pieces,
            tiles,
            touched: Vec::new(),
            layer: Vec::new(),
            distance: 0,
        };
        moves.for_each(|offset| search.cut(offset));
        for source in sources.places() {
            let cell = places::checked(source, open.size(), 1);
            let tile = std::array::from_fn(|axis| cell[axis] / side::<N>(axis));
            search.arrive(tile, 1 << (cell[N - 2] % SIDE * SIDE + cell[N - 1] % SIDE));
        }
        search.take_arrivals();
        search
    }

    /// Moves on to the next layer, and tells whether there is one. If not, the last one stays.
    pub fn advance(&mut self) -> bool {
        let (layer, pieces) = (mem::take(&mut self.layer), mem::take(&mut self.pieces));
        for &(tile, leaving) in &layer {
            let mut cells = 0;
            for piece in &pieces {
                cells |= (leaving & piece.cells).rotate_left(piece.rotation);
                if piece.is_last {
                    if let Some(to) = size::step(self.counts, tile, piece.offset) {
                        self.arrive(to, cells);
                    }
                    cells = 0;
                }
            }
        }
        (self.layer, self.pieces) = (layer, pieces);
        if self.touched.is_empty() {
            return false;
        }
        self.take_arrivals();
        self.distance += 1;
        true
    }

    /// The number of tiles in the layer.
    pub fn width(&self) -> usize {
        self.layer.len()
    }

    /// The cells of the layer.
    pub fn cells(&self) -> impl Iterator<Item = [usize; N]> + '_ {
        self.layer.iter().flat_map(|&(tile, cells)| {
            bits::ones(cells).map(move |bit| {
                let mut cell = tile;
                (cell[N - 2], cell[N - 1]) =
                    (SIDE * tile[N - 2] + bit / SIDE, SIDE * tile[N - 1] + bit % SIDE);
                cell
            })
        })
    }

    /// Whether the layer has a cell that `other`, a search of the same grid, has reached.
    pub fn meets(&self, other: &Self) -> bool {
        self.layer
            .iter()
            .any(|&(tile, cells)| cells & other.tiles.get(size::rank(self.counts, tile))[0] != 0)
    }

    /// Adds those of `cells` that are open and new to the next layer.
    #[inline(always)]
    fn arrive(&mut self, tile: [usize; N], cells: u64) {
        let rank = size::rank(self.counts, tile);
        let [closed, arriving] = self.tiles.get(rank);
        if cells & !closed != 0 {
            let closed = if closed == 0 { self.walls(tile) } else { closed };
            let new = cells & !closed;
            if arriving == 0 && new != 0 {
                self.touched.push(tile);
            }
            self.tiles.set(rank, [closed | new, arriving | new]);
        }
    }

    fn walls(&self, tile: [usize; N]) -> u64 {
        let (mut cell, mut open) = (tile, 0);
        for row in SIDE * tile[N - 2]..self.open.size()[N - 2].min(SIDE * tile[N - 2] + SIDE) {
            (cell[N - 2], cell[N - 1]) = (row, SIDE * tile[N - 1]);
            let bit = self.open.layout.bit_of(cell);
            open |= (self.open.words()[bit / 64] >> (bit % 64) & 0xff) << (row % SIDE * SIDE);
        }
        !open
    }

    fn take_arrivals(&mut self) {
        self.layer.clear();
        for tile in self.touched.drain(..) {
            let rank = size::rank(self.counts, tile);
            let [closed, arriving] = self.tiles.get(rank);
            self.tiles.set(rank, [closed, 0]);
            self.layer.push((tile, arriving));
        }
    }

    /// Adds the pieces into which a move cuts a tile.
    fn cut(&mut self, by: [isize; N]) {
        const TILE: isize = SIDE as isize;
        let (down, right) = (by[N - 2].rem_euclid(TILE), by[N - 1].rem_euclid(TILE));
        // The rows and the columns that do not cross the tile's lower or right edge.
        let (upper, left) = (u64::MAX >> (TILE * down), FIRST_COLUMN * (0xff >> right));
        let mut offset = by;
        for (rows, tiles_down) in [(upper, 0), (!upper, 1)] {
            offset[N - 2] = by[N - 2].div_euclid(TILE) + tiles_down;
            for (columns, tiles_right) in [(left, 0), (!left, 1)] {
                offset[N - 1] = by[N - 1].div_euclid(TILE) + tiles_right;
                if rows & columns != 0
                    && (0..N).all(|axis| offset[axis].unsigned_abs() < self.counts[axis])
                {
                    // Rotating moves the last rows to the top. The last columns must stay in their row.
                    let rotation = (TILE * (down - tiles_right) + right).rem_euclid(64) as u32;
                    let recent = self.pieces.len().saturating_sub(LOOK_BACK);
                    let last =
                        (recent..self.pieces.len()).rfind(|&at| self.pieces[at].offset == offset);
                    let piece =
                        Piece { cells: rows & columns, rotation, offset, is_last: last.is_none() };
                    self.pieces.insert(last.unwrap_or(self.pieces.len()), piece);
                }
            }
        }
    }
}

/// How many cells a tile has along an axis. It lies within one level.
fn side<const N: usize>(axis: usize) -> usize {
    if axis + 2 < N {
        1
    } else {
        SIDE
    }
}
