//! The frame around stored data: what it is, its format version, and a checksum.
//!
//! The header is an eight-byte kind, then the version and the CRC-32 of the contents, each four
//! bytes, little-endian.

/// The length of the header.
pub const HEADER_BYTES: usize = 16;

/// One kind of stored data at one version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BinaryFormat {
    /// Tells it from every other kind.
    pub kind: [u8; 8],
    /// Rises whenever the contents change their meaning.
    pub version: u32,
}

/// Why stored data cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum FormatError {
    /// It does not start with the format's kind.
    #[error("it is another kind of file")]
    Kind,
    /// It was written in another version of the format.
    #[error("it has format version {found}, and this program reads version {wanted}")]
    Version {
        /// The version in the header.
        found: u32,
        /// The version that can be read.
        wanted: u32,
    },
    /// It is damaged or cut short.
    #[error("its checksum is wrong, so it is damaged or cut short")]
    Checksum,
    /// The contents are whole, but not as long as the format says.
    #[error("its contents have the wrong length")]
    Length,
    /// The contents are whole, but one of their numbers cannot be used.
    #[error("one of its numbers is out of range")]
    Range,
}

impl BinaryFormat {
    /// The contents with their header.
    pub fn encode(self, contents: &[u8]) -> Vec<u8> {
        [&self.header(crc32fast::hash(contents)), contents].concat()
    }

    /// The header of contents that have this CRC-32.
    pub fn header(self, checksum: u32) -> Vec<u8> {
        [&self.kind[..], &self.version.to_le_bytes(), &checksum.to_le_bytes()].concat()
    }

    /// The contents, if the header vouches for them.
    pub fn decode(self, bytes: &[u8]) -> Result<&[u8], FormatError> {
        let (checksum, contents) = self.peek(bytes)?;
        (crc32fast::hash(contents) == checksum).then_some(contents).ok_or(FormatError::Checksum)
    }

    /// The CRC-32 that the contents should have, and the contents, for the caller to check.
    pub fn peek(self, bytes: &[u8]) -> Result<(u32, &[u8]), FormatError> {
        if !bytes.starts_with(&self.kind) {
            return Err(FormatError::Kind);
        }
        let (header, contents) =
            bytes.split_at_checked(HEADER_BYTES).ok_or(FormatError::Checksum)?;
        let [found, checksum] = [2, 3].map(|word| u32::from_le_bytes(header.as_chunks().0[word]));
        if found != self.version {
            return Err(FormatError::Version { found, wanted: self.version });
        }
        Ok((checksum, contents))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FORMAT: BinaryFormat = BinaryFormat { kind: *b"TESTDATA", version: 3 };

    #[test]
    fn contents_come_back_only_from_an_undamaged_frame() {
        let framed = FORMAT.encode(b"weights");
        assert_eq!(FORMAT.decode(&framed), Ok(&b"weights"[..]));
        for at in 0..framed.len() {
            let mut damaged = framed.clone();
            damaged[at] ^= 4;
            assert!(
                FORMAT.decode(&damaged).is_err() && FORMAT.decode(&framed[..at]).is_err(),
                "{at}"
            );
        }
    }

    #[test]
    fn another_version_is_named() {
        let framed = BinaryFormat { version: 4, ..FORMAT }.encode(b"");
        assert_eq!(FORMAT.decode(&framed), Err(FormatError::Version { found: 4, wanted: 3 }));
    }
}
