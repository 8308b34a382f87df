//! Bitboards. Each column takes `height + 1` bits from the bottom up; the spare bit on top stays
//! clear, so that no line wraps from one column into the next.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use crate::rules::Dimensions;

/// No board that fits has more columns.
pub const MAX_WIDTH: usize = 25;

/// A set of cells.
pub trait Bitboard:
    Copy
    + Ord
    + Sync
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const NONE: Self;
    const ONE: Self;
    /// Whether several sets fit in a vector register.
    const IS_NARROW: bool = size_of::<Self>() == 8;

    fn truncate(wide: u128) -> Self;
    fn count(self) -> i32;
    /// The place of the lowest bit.
    fn first(self) -> usize;
    /// The lowest bit alone.
    fn lowest(self) -> Self;
    /// Two sets in two words, for the transposition table's key.
    fn fold(self, other: Self) -> (u64, u64);

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::NONE
    }

    #[inline(always)]
    fn has_several(self) -> bool {
        self != self.lowest()
    }

    /// These cells if `condition` holds, else none.
    #[inline(always)]
    fn only_if(self, condition: bool) -> Self {
        if condition { self } else { Self::NONE }
    }

    /// Each cell alone, lowest first.
    #[inline(always)]
    fn cells(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let cell = self.lowest();
            self = self ^ cell;
            cell.any().then_some(cell)
        })
    }
}

macro_rules! impl_bitboard {
    ($word:ty, $fold:expr) => {
        impl Bitboard for $word {
            const NONE: Self = 0;
            const ONE: Self = 1;

            #[inline(always)]
            fn truncate(wide: u128) -> Self {
                wide as Self
            }

            #[inline(always)]
            fn count(self) -> i32 {
                self.count_ones() as i32
            }

            #[inline(always)]
            fn first(self) -> usize {
                self.trailing_zeros() as usize
            }

            #[inline(always)]
            fn lowest(self) -> Self {
                self & self.wrapping_neg()
            }

            #[inline(always)]
            fn fold(self, other: Self) -> (u64, u64) {
                $fold(self, other)
            }
        }
    };
}

impl_bitboard!(u64, |one, other| (one, other));
impl_bitboard!(u128, |one: u128, other: u128| {
    use plyforge_game::hash::mix;
    let (one_high, other_high) = ((one >> 64) as u64, (other >> 64) as u64);
    let high = mix(one_high);
    (one as u64 ^ mix(high ^ other_high), other as u64 ^ high.wrapping_add(mix(!other_high)))
});

/// The fixed sets of cells of one board.
#[derive(Clone, Copy)]
pub struct Masks {
    dims: Dimensions,
    bottom: u128,
    board: u128,
    upper_cells: u128,
}

impl Masks {
    /// The board must fit in 128 bits.
    pub const fn new(dims: Dimensions) -> Self {
        let (mut bottom, mut column) = (0, 0);
        while column < dims.width {
            bottom |= 1 << (column * (dims.height + 1));
            column += 1;
        }
        let full = (1 << dims.height) - 1;
        let upper_cells = (0xaaaa_aaaa >> (dims.height % 2)) & full;
        Self { dims, bottom, board: bottom * full, upper_cells: bottom * upper_cells }
    }
}

/// A board's rules as operations on bitboards. Whatever an implementation fixes is compiled in.
pub trait Geometry: Copy + Sync {
    type Bitboard: Bitboard;
    /// Whether a line is known, when compiling, to be of four.
    const IS_FOUR: bool;

    fn masks(&self) -> &Masks;

    #[inline(always)]
    fn dims(&self) -> Dimensions {
        self.masks().dims
    }

    /// The bits of a column.
    #[inline(always)]
    fn stride(&self) -> usize {
        self.dims().height + 1
    }

    #[inline(always)]
    fn bottom(&self) -> Self::Bitboard {
        Bitboard::truncate(self.masks().bottom)
    }

    #[inline(always)]
    fn board(&self) -> Self::Bitboard {
        Bitboard::truncate(self.masks().board)
    }

    /// The top row and every second row below it: the cells that claimeven gives to the follower.
    #[inline(always)]
    fn upper_cells(&self) -> Self::Bitboard {
        Bitboard::truncate(self.masks().upper_cells)
    }

    /// A column's cells and its spare bit. Beyond the board there are no cells.
    #[inline(always)]
    fn column(&self, column: usize) -> Self::Bitboard {
        ((Self::Bitboard::ONE << self.stride()) - Bitboard::ONE) << (column * self.stride())
    }

    #[inline(always)]
    fn column_of(&self, cell: Self::Bitboard) -> usize {
        (cell.first() as u32 / self.stride() as u32) as usize
    }

    /// The cells in which the next stone can land.
    #[inline(always)]
    fn playable(&self, filled: Self::Bitboard) -> Self::Bitboard {
        (filled + self.bottom()) & self.board()
    }

    /// In each column, the cells up to and including the lowest of `stops`, or all if it has none.
    #[inline(always)]
    fn up_to(&self, stops: Self::Bitboard) -> Self::Bitboard {
        let stops = stops | (self.board() + self.bottom());
        (stops ^ (stops - self.bottom())) & self.board()
    }

    #[inline(always)]
    fn mirror(&self, cells: Self::Bitboard) -> Self::Bitboard {
        let mut image = Self::Bitboard::NONE;
        for column in 0..self.dims().width {
            image = image << self.stride() | cells >> (column * self.stride()) & self.column(0);
        }
        image
    }

    /// The lowest bit of each line in `cells` that runs in steps of `step` bits.
    #[inline(always)]
    fn line_starts(&self, cells: Self::Bitboard, step: usize) -> Self::Bitboard {
        if Self::IS_FOUR {
            let pairs = cells & cells >> step;
            return pairs & pairs >> (2 * step);
        }
        (1..self.dims().connect).fold(cells, |starts, _| starts & starts >> step)
    }

    /// The lowest bit of each line in `cells`.
    #[inline(always)]
    fn lines(&self, cells: Self::Bitboard) -> Self::Bitboard {
        let stride = self.stride();
        self.line_starts(cells, 1)
            | self.line_starts(cells, stride - 1)
            | self.line_starts(cells, stride)
            | self.line_starts(cells, stride + 1)
    }

    #[inline(always)]
    fn has_line(&self, cells: Self::Bitboard) -> bool {
        self.lines(cells).any()
    }

    #[inline(always)]
    fn live_cells_along(&self, cells: Self::Bitboard, step: usize) -> Self::Bitboard {
        let starts = self.line_starts(cells, step);
        if Self::IS_FOUR {
            let pairs = starts | starts << step;
            return pairs | pairs << (2 * step);
        }
        (1..self.dims().connect).fold(starts, |live_cells, _| live_cells | live_cells << step)
    }

    /// The live cells: those of all the lines that avoid `blockers`.
    #[inline(always)]
    fn live_cells(&self, blockers: Self::Bitboard) -> Self::Bitboard {
        let (cells, stride) = (self.board() & !blockers, self.stride());
        self.live_cells_along(cells, 1)
            | self.live_cells_along(cells, stride - 1)
            | self.live_cells_along(cells, stride)
            | self.live_cells_along(cells, stride + 1)
    }

    #[inline(always)]
    fn gaps_along(&self, stones: Self::Bitboard, step: usize) -> Self::Bitboard {
        if Self::IS_FOUR {
            let (behind, ahead) = (stones << step, stones >> step);
            let two_behind = behind & stones << (2 * step);
            let two_ahead = ahead & stones >> (2 * step);
            return two_behind & (ahead | stones << (3 * step))
                | two_ahead & (behind | stones >> (3 * step));
        }
        // `ahead[n]` holds the cells that have n stones next after them.
        let connect = self.dims().connect;
        let mut ahead = [!Self::Bitboard::NONE; 8];
        for run in 1..connect {
            ahead[run] = (ahead[run - 1] & stones) >> step;
        }
        let (mut behind, mut gaps) = (!Self::Bitboard::NONE, Self::Bitboard::NONE);
        for &ahead in ahead[..connect].iter().rev() {
            gaps = gaps | behind & ahead;
            behind = (behind & stones) << step;
        }
        gaps
    }

    /// The empty cells that would complete a line of `stones`.
    #[inline(always)]
    fn threats(&self, stones: Self::Bitboard, filled: Self::Bitboard) -> Self::Bitboard {
        let upright = match Self::IS_FOUR {
            true => stones << 1 & stones << 2 & stones << 3,
            false => self.gaps_along(stones, 1),
        };
        let stride = self.stride();
        let gaps = upright
            | self.gaps_along(stones, stride - 1)
            | self.gaps_along(stones, stride)
            | self.gaps_along(stones, stride + 1);
        gaps & self.board() & !filled
    }

    /// The non-losing moves: those after which the owner of `threats` cannot win at once.
    #[inline(always)]
    fn safe_moves(&self, filled: Self::Bitboard, threats: Self::Bitboard) -> Self::Bitboard {
        let playable = self.playable(filled);
        let blocks = playable & threats;
        let moves = if blocks.any() { blocks } else { playable };
        if blocks.has_several() { Bitboard::NONE } else { moves & !(threats >> 1) }
    }
}

/// Four in a row on 7×6.
#[derive(Clone, Copy)]
pub struct StandardBoard;

impl StandardBoard {
    pub const DIMS: Dimensions = Dimensions { width: 7, height: 6, connect: 4 };
}

impl Geometry for StandardBoard {
    type Bitboard = u64;
    const IS_FOUR: bool = true;

    #[inline(always)]
    fn masks(&self) -> &Masks {
        &const { Masks::new(Self::DIMS) }
    }
}

/// Any board that fits in `B`.
#[derive(Clone, Copy)]
pub struct CustomBoard<B, const IS_FOUR: bool> {
    masks: Masks,
    columns: [B; MAX_WIDTH],
    /// The column of each bit.
    column_of_bit: [u8; 128],
}

impl<B: Bitboard, const IS_FOUR: bool> CustomBoard<B, IS_FOUR> {
    pub fn new(dims: Dimensions) -> Self {
        let stride = dims.height + 1;
        let (mut columns, mut column_of_bit) = ([B::NONE; MAX_WIDTH], [0; 128]);
        for column in 0..dims.width {
            columns[column] = ((B::ONE << stride) - B::ONE) << (column * stride);
            column_of_bit[column * stride..][..stride].fill(column as u8);
        }
        Self { masks: Masks::new(dims), columns, column_of_bit }
    }
}

impl<B: Bitboard, const IS_FOUR: bool> Geometry for CustomBoard<B, IS_FOUR> {
    type Bitboard = B;
    const IS_FOUR: bool = IS_FOUR;

    #[inline(always)]
    fn masks(&self) -> &Masks {
        &self.masks
    }

    #[inline(always)]
    fn column(&self, column: usize) -> B {
        self.columns[column]
    }

    #[inline(always)]
    fn column_of(&self, cell: B) -> usize {
        self.column_of_bit[cell.first() % 128].into()
    }
}
