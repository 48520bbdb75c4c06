//! Cryptographic digests, with which a random generator spreads its seed.

use crate::bytes;
use sha2::{Digest, Sha256};

natives!(limpid_sha256);

/// Writes the 32 bytes of the digest, and gives `out`.
unsafe extern "C" fn limpid_sha256(out: *mut u8, data: *const u8, length: usize) -> *mut u8 {
    // SAFETY: `data` reaches the length, and `out` has room for a digest.
    unsafe { out.copy_from_nonoverlapping(Sha256::digest(bytes(data, length)).as_ptr(), 32) };
    out
}
