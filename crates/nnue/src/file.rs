//! The weights file: a header that names the game and holds a checksum, and then little-endian
//! numbers in an order that the game's network decides.

use bytemuck::Pod;
use plyforge_search::framing::{BinaryFormat, FormatError};

/// Turns numbers of type `T` from this machine's byte order to the file's, or back.
fn reorder<T>(bytes: &mut [u8]) {
    if cfg!(target_endian = "big") {
        bytes.chunks_exact_mut(size_of::<T>()).for_each(<[u8]>::reverse);
    }
}

/// A weights file in the making.
#[derive(Default)]
pub struct WeightsWriter(Vec<u8>);

impl WeightsWriter {
    /// Appends numbers of a primitive type.
    pub fn write<T: Pod>(&mut self, numbers: &[T]) {
        let start = self.0.len();
        self.0.extend_from_slice(bytemuck::cast_slice(numbers));
        reorder::<T>(&mut self.0[start..]);
    }

    /// The file.
    pub fn finish(self, format: BinaryFormat) -> Vec<u8> {
        format.encode(&self.0)
    }
}

/// What is left to read of a weights file.
pub struct WeightsReader<'a>(&'a [u8]);

impl<'a> WeightsReader<'a> {
    /// Checks the header and the checksum.
    pub fn new(format: BinaryFormat, file: &'a [u8]) -> Result<Self, FormatError> {
        format.decode(file).map(Self)
    }

    /// Fills `numbers`, which are of a primitive type.
    pub fn read<T: Pod>(&mut self, numbers: &mut [T]) -> Result<(), FormatError> {
        let bytes: &mut [u8] = bytemuck::cast_slice_mut(numbers);
        bytes.copy_from_slice(self.0.split_off(..bytes.len()).ok_or(FormatError::Length)?);
        reorder::<T>(bytes);
        Ok(())
    }

    /// Checks that nothing is left.
    pub fn finish(self) -> Result<(), FormatError> {
        self.0.is_empty().then_some(()).ok_or(FormatError::Length)
    }
}
