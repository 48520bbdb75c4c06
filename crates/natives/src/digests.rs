//! The SHA hashes. The library keeps each hasher in bytes of its own, `limpid_sha_state_size` of them.

use sha2::digest::{ExtendableOutput, FixedOutput, Update};

use crate::bytes;

natives!(limpid_sha256, limpid_sha_state_size, limpid_sha_start, limpid_sha_update, limpid_sha_finish);

macro_rules! hashers {
    (fixed: $($fixed:ident from $fixed_crate:ident),*; extendable: $($extendable:ident),*) => {
        /// Plain data, which may be copied and forgotten.
        enum Hasher {
            $($fixed($fixed_crate::$fixed),)*
            $($extendable(sha3::$extendable),)*
        }

        impl Hasher {
            /// By the number that the library gives each algorithm.
            const STARTERS: &[fn() -> Self] =
                &[$(|| Self::$fixed(Default::default()),)* $(|| Self::$extendable(Default::default()),)*];

            fn update(&mut self, data: &[u8]) {
                match self {
                    $(Self::$fixed(hasher) => hasher.update(data),)*
                    $(Self::$extendable(hasher) => hasher.update(data),)*
                }
            }

            fn finish(self, out: &mut [u8]) {
                match self {
                    $(Self::$fixed(hasher) => out.iter_mut().zip(hasher.finalize_fixed()).for_each(|(to, byte)| *to = byte),)*
                    $(Self::$extendable(hasher) => hasher.finalize_xof_into(out),)*
                }
            }
        }
    };
}

hashers!(
    fixed: Sha1 from sha1, Sha224 from sha2, Sha256 from sha2, Sha384 from sha2, Sha512 from sha2, Sha512_224 from sha2,
        Sha512_256 from sha2, Sha3_224 from sha3, Sha3_256 from sha3, Sha3_384 from sha3, Sha3_512 from sha3;
    extendable: Shake128, Shake256
);

extern "C" fn limpid_sha_state_size() -> usize {
    size_of::<Hasher>()
}

unsafe extern "C" fn limpid_sha_start(state: *mut Hasher, algorithm: usize) {
    // SAFETY: `state` has room for a hasher.
    unsafe { state.write_unaligned(Hasher::STARTERS[algorithm]()) }
}

unsafe extern "C" fn limpid_sha_update(state: *mut Hasher, data: *const u8, length: usize) {
    // SAFETY: `state` has been started, and `data` reaches `length` bytes.
    unsafe {
        let mut hasher = state.read_unaligned();
        hasher.update(bytes(data, length));
        state.write_unaligned(hasher);
    }
}

/// Writes the hash so far, and leaves the state as it is.
unsafe extern "C" fn limpid_sha_finish(state: *const Hasher, out: *mut u8, length: usize) {
    if length > 0 {
        // SAFETY: `state` has been started, and `out` reaches `length` bytes of its own.
        unsafe { state.read_unaligned().finish(std::slice::from_raw_parts_mut(out, length)) }
    }
}

/// Writes the 32 bytes of the digest, and gives `out`.
unsafe extern "C" fn limpid_sha256(out: *mut u8, data: *const u8, length: usize) -> *mut u8 {
    // SAFETY: `data` reaches the length, and `out` has room for a digest.
    unsafe { out.copy_from_nonoverlapping(<sha2::Sha256 as sha2::Digest>::digest(bytes(data, length)).as_ptr(), 32) };
    out
}
