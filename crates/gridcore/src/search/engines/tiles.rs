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
use std::ops::Range;

use crate::grid::{bits, size, Grid};
use crate::search::engines::parts::board::CHUNK;
use crate::search::engines::parts::frame::Frame;
use crate::search::engines::parts::pile::Pile;
use crate::search::motion;
use crate::search::place::{self, Place};
use crate::{memory, simd};

/// The side of a tile.
const SIDE: usize = 8;
/// The cells in the first column of a tile.
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// With fewer tiles than this in a layer, branches are quicker than masks.
const FEW: usize = 8;

/// The fewest steps from a source to a goal, searched from both ends.
#[track_caller]
pub fn distance<const N: usize>(
    open: &Grid<N>,
    offsets: &[[isize; N]],
    sources: impl IntoIterator<Item = impl Place<N>>,
    goals: impl IntoIterator<Item = impl Place<N>>,
) -> Option<usize> {
    let reversed = offsets.iter().map(|offset| offset.map(isize::wrapping_neg));
    let mut near = &mut Tiles::new(open, offsets.iter().copied(), sources);
    let mut far = &mut Tiles::new(open, reversed, goals);
    // The ends first share a cell when their distances add up to the least.
    while !near.meets(far) {
        if near.layer.len() > far.layer.len() {
            mem::swap(&mut near, &mut far);
        }
        if !near.advance() {
            return None;
        }
    }
    Some(near.distance + far.distance)
}

pub struct Tiles<const N: usize> {
    frame: Frame<N>,
    tiles: Vec<Tile>,
    landings: Vec<Landing>,
    pieces: Vec<Piece>,
    /// The cells at `distance`.
    layer: Vec<TileCells>,
    distance: usize,
    /// The tiles that have cells arriving.
    touched: Pile<usize>,
}

#[derive(Clone, Copy, Default)]
struct Tile {
    /// The open cells that have not been reached.
    unseen: u64,
    /// The cells of the next layer.
    arriving: u64,
}

/// Some cells of one tile.
#[derive(Clone, Copy)]
struct TileCells {
    spot: usize,
    cells: u64,
}

/// The pieces, of all the offsets, that land in one tile.
struct Landing {
    /// From the spot of the tile that they leave to that of this one.
    delta: isize,
    /// Their places among [`Tiles::pieces`].
    pieces: Range<usize>,
}

#[derive(Clone, Copy)]
struct Piece {
    cells: u64,
    rotation: u32,
}

impl Landing {
    #[inline(always)]
    fn spot_from(&self, spot: usize) -> usize {
        spot.wrapping_add_signed(self.delta)
    }
}

impl Piece {
    /// Where those of `cells` that are in this piece land.
    #[inline(always)]
    fn moved(self, cells: u64) -> u64 {
        (cells & self.cells).rotate_left(self.rotation)
    }
}

impl<const N: usize> Tiles<N> {
    /// A search whose first layer is the open ones of `sources`.
    #[track_caller]
    pub fn new(
        open: &Grid<N>,
        offsets: impl ExactSizeIterator<Item = [isize; N]>,
        sources: impl IntoIterator<Item = impl Place<N>>,
    ) -> Self {
        let size = open.size();
        let mut pieces = Vec::with_capacity(4 * offsets.len());
        for offset in offsets.filter(|&offset| motion::fits(offset, size)) {
            cut(offset, &mut pieces);
        }
        let mut tile_counts = size;
        for count in &mut tile_counts[N - 2..] {
            *count = count.div_ceil(SIDE);
        }
        pieces.retain(|&(offset, _)| motion::fits(offset, tile_counts));
        let frame = Frame::new(tile_counts, pieces.iter().map(|&(offset, _)| offset));

        pieces.sort_unstable_by_key(|&(offset, _)| frame.delta_of(offset));
        let mut landings: Vec<Landing> = Vec::with_capacity(pieces.len());
        for (at, &(offset, _)) in pieces.iter().enumerate() {
            let delta = frame.delta_of(offset);
            match landings.last_mut().filter(|last| last.delta == delta) {
                Some(last) => last.pieces.end += 1,
                None => landings.push(Landing { delta, pieces: at..at + 1 }),
            }
        }
        let pieces = pieces.iter().map(|&(_, piece)| piece).collect();

        let mut tiles = memory::filled(Tile::default(), frame.len);
        for start in size::row_starts(size) {
            let first = locate(&frame, start);
            let bytes = open.row(start).iter().flat_map(|word| word.to_le_bytes());
            let row = &mut tiles[first.spot..][..tile_counts[N - 1]];
            for (tile, byte) in row.iter_mut().zip(bytes) {
                // `first` is one bit, so the product shifts the byte to that bit's row.
                tile.unseen |= u64::from(byte) * first.cells;
            }
        }

        let mut touched = Pile::default();
        for source in sources {
            arrive(&mut tiles, &mut touched, locate(&frame, place::checked(source, size, 1)));
        }
        let mut search =
            Tiles { frame, tiles, landings, pieces, layer: Vec::new(), distance: 0, touched };
        search.take_arrivals();
        search
    }

    pub fn distance(&self) -> usize {
        self.distance
    }

    /// Moves on to the next layer, and tells whether there is one. If not, the last one stays.
    pub fn advance(&mut self) -> bool {
        let Tiles { tiles, landings, pieces, layer, touched, .. } = self;
        if layer.len() < FEW {
            for from in layer.iter() {
                for landing in landings.iter() {
                    let cells = pieces[landing.pieces.clone()]
                        .iter()
                        .fold(0, |all, it| all | it.moved(from.cells));
                    if cells != 0 {
                        arrive(
                            tiles,
                            touched,
                            TileCells { spot: landing.spot_from(from.spot), cells },
                        );
                    }
                }
            }
        } else {
            // The lanes go unused, but code in here gets vectors that move four tiles at once.
            simd::with_lanes(
                #[inline(always)]
                |_| step_in_chunks(layer, landings, pieces, tiles, touched),
            );
        }
        if self.touched.is_empty() {
            return false;
        }
        self.take_arrivals();
        self.distance += 1;
        true
    }

    /// Calls `visit` with each cell of the layer.
    #[inline(always)]
    pub fn for_each_cell(&self, mut visit: impl FnMut([usize; N])) {
        for part in &self.layer {
            let tile = self.frame.cell_at(part.spot);
            for bit in bits::ones(part.cells) {
                let mut cell = tile;
                cell[N - 2] = SIDE * tile[N - 2] + bit / SIDE;
                cell[N - 1] = SIDE * tile[N - 1] + bit % SIDE;
                visit(cell);
            }
        }
    }

    /// Whether the layer has a cell that `other`, a search of the same grid, has reached.
    fn meets(&self, other: &Self) -> bool {
        self.layer.iter().any(|part| part.cells & !other.tiles[part.spot].unseen != 0)
    }

    /// Makes the layer of the cells that have arrived.
    fn take_arrivals(&mut self) {
        let (tiles, touched) = (&mut self.tiles[..], self.touched.items());
        self.layer.clear();
        if self.layer.capacity() < touched.len() {
            memory::reserve(&mut self.layer, touched.len());
        }
        self.layer.extend(
            touched
                .iter()
                .map(|&spot| TileCells { spot, cells: mem::take(&mut tiles[spot].arriving) }),
        );
        self.touched.clear();
    }
}

/// Takes each of `landings` from `layer`, with no branch for the processor to guess.
#[inline(always)]
fn step_in_chunks(
    layer: &[TileCells],
    landings: &[Landing],
    pieces: &[Piece],
    tiles: &mut [Tile],
    touched: &mut Pile<usize>,
) {
    let (mut arrivals, mut leaving, mut moved) = (mem::take(touched), [0; CHUNK], [0; CHUNK]);
    for chunk in layer.chunks(CHUNK) {
        for (cells, from) in leaving.iter_mut().zip(chunk) {
            *cells = from.cells;
        }
        for landing in landings {
            let moved = &mut moved[..chunk.len()];
            moved.fill(0);
            for piece in &pieces[landing.pieces.clone()] {
                for (all, &cells) in moved.iter_mut().zip(&leaving) {
                    *all |= piece.moved(cells);
                }
            }
            let finds_new = chunk.iter().zip(&*moved).rev().fold(0, |mask, (from, cells)| {
                let unseen = tiles.get(landing.spot_from(from.spot)).map_or(0, |it| it.unseen);
                2 * mask + u64::from(cells & unseen != 0)
            });
            for at in bits::ones(finds_new) {
                let spot = landing.spot_from(chunk[at].spot);
                arrive(tiles, &mut arrivals, TileCells { spot, cells: moved[at] });
            }
        }
    }
    *touched = arrivals;
}

/// Adds those of the cells that are unseen to the next layer.
#[inline(always)]
fn arrive(tiles: &mut [Tile], touched: &mut Pile<usize>, TileCells { spot, cells }: TileCells) {
    if let Some(tile) = tiles.get_mut(spot) {
        let new = cells & tile.unseen;
        touched.push_if(spot, (tile.arriving == 0) & (new != 0));
        tile.unseen ^= new;
        tile.arriving |= new;
    }
}

/// The tile that holds `cell`, and its bit there.
#[inline]
fn locate<const N: usize>(frame: &Frame<N>, cell: [usize; N]) -> TileCells {
    let mut tile = cell;
    tile[N - 2] /= SIDE;
    tile[N - 1] /= SIDE;
    let bit = cell[N - 2] % SIDE * SIDE + cell[N - 1] % SIDE;
    TileCells { spot: frame.spot_of(tile), cells: 1 << bit }
}

/// Adds the pieces into which `offset` cuts a tile, each with the offset to the tile it lands in.
fn cut<const N: usize>(offset: [isize; N], pieces: &mut Vec<([isize; N], Piece)>) {
    const TILE: isize = SIDE as isize;
    let (down, right) = (offset[N - 2].rem_euclid(TILE), offset[N - 1].rem_euclid(TILE));
    // The rows and the columns that do not cross the tile's lower or right edge.
    let upper = u64::MAX >> (TILE * down);
    let left = FIRST_COLUMN * (0xff >> right);
    for (rows, tiles_down) in [(upper, 0), (!upper, 1)] {
        for (columns, tiles_right) in [(left, 0), (!left, 1)] {
            let mut to_tile = offset;
            to_tile[N - 2] = offset[N - 2].div_euclid(TILE) + tiles_down;
            to_tile[N - 1] = offset[N - 1].div_euclid(TILE) + tiles_right;
            // Rotating moves the last rows to the top. The last columns must stay in their row.
            let rotation = (TILE * (down - tiles_right) + right).rem_euclid(64) as u32;
            if rows & columns != 0 {
                pieces.push((to_tile, Piece { cells: rows & columns, rotation }));
            }
        }
    }
}
