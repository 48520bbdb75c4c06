//! Eight xoshiro256++ generators side by side, which fill an array at the speed of vector instructions.

use std::array::from_fn;

natives!(limpid_xoshiro_lanes);

type Lanes = [u64; 8];

#[inline(always)]
fn fill(state: &[Lanes; 4], out: &mut [[u8; 64]], as_floats: bool) {
    let [mut a, mut b, mut c, mut d] = *state;
    for block in out {
        let mut words: Lanes = from_fn(|i| a[i].wrapping_add(d[i]).rotate_left(23).wrapping_add(a[i]));
        for i in 0..8 {
            let (ac, bd) = (a[i] ^ c[i], b[i] ^ d[i]);
            (a[i], b[i], c[i], d[i]) = (a[i] ^ bd, b[i] ^ ac, ac ^ (b[i] << 17), bd.rotate_left(45));
        }
        if as_floats {
            words = from_fn(|i| ((words[i] >> 11) as f64 * (f64::EPSILON / 2.0)).to_bits());
        }
        for (bytes, word) in block.as_chunks_mut().0.iter_mut().zip(words) {
            *bytes = word.to_ne_bytes();
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn fill_with_avx2(state: &[Lanes; 4], out: &mut [[u8; 64]], as_floats: bool) {
    fill(state, out, as_floats);
}

/// Writes `count` blocks of a word from each lane, or of a float from 0 up to 1.
unsafe extern "C" fn limpid_xoshiro_lanes(state: &[Lanes; 4], out: *mut [u8; 64], count: usize, as_floats: bool) {
    // SAFETY: the library passes room for this many blocks.
    let out = unsafe { std::slice::from_raw_parts_mut(out, count) };
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the processor has the feature.
        return unsafe { fill_with_avx2(state, out, as_floats) };
    }
    fill(state, out, as_floats);
}
