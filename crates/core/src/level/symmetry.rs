//! The eight rotations and reflections of a rectangle (the dihedral group of the square).
//!
//! Each of them is a combination of three steps, which are applied in this order: swap top and
//! bottom, swap left and right, and transpose. A symmetry is stored as one bit for each step.

/// A rotation or a reflection. The rotated or mirrored map is called an *image* of the original.
#[derive(Clone, Copy, Debug)]
pub(super) struct Symmetry(usize);

impl Symmetry {
    pub(super) const IDENTITY: Self = Self(0);
    const SWAP_TOP_AND_BOTTOM: Self = Self(1);
    pub(super) const SWAP_LEFT_AND_RIGHT: Self = Self(2);
    pub(super) const TRANSPOSE: Self = Self(4);

    pub(super) const ALL: [Self; 8] = [
        Self(0),
        Self(1),
        Self(2),
        Self(3),
        Self(4),
        Self(5),
        Self(6),
        Self(7),
    ];

    /// Returns the symmetry whose steps are the lowest three bits of `number`.
    pub(super) fn from_number(number: usize) -> Self {
        Self(number)
    }

    #[inline]
    fn includes(self, step: Self) -> bool {
        self.0 & step.0 != 0
    }

    /// Returns the numbers of rows and columns in the image of a map of `rows` by `cols`.
    #[inline]
    pub(super) fn image_size(self, rows: usize, cols: usize) -> (usize, usize) {
        if self.includes(Self::TRANSPOSE) {
            (cols, rows)
        } else {
            (rows, cols)
        }
    }

    /// Finds the cell of the original map that the image shows at `row` and `col`.
    ///
    /// The original map has the size `rows` by `cols`. The result is an index in reading order.
    #[inline]
    pub(super) fn original_index(
        self,
        (mut row, mut col): (usize, usize),
        (rows, cols): (usize, usize),
    ) -> usize {
        if self.includes(Self::TRANSPOSE) {
            std::mem::swap(&mut row, &mut col);
        }
        if self.includes(Self::SWAP_TOP_AND_BOTTOM) {
            row = rows - 1 - row;
        }
        if self.includes(Self::SWAP_LEFT_AND_RIGHT) {
            col = cols - 1 - col;
        }
        row * cols + col
    }
}
