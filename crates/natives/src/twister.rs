//! The stream of Saito and Matsumoto's generator dSFMT19937, whose words are floats from 1 up to 2.

natives!(limpid_twister_seed, limpid_twister_fill);

const RING: usize = 191;
const LAG: usize = 117;

/// The library keeps this as a vector of 385 words.
#[repr(C)]
struct Twister {
    /// The latest pairs of words.
    ring: [[u64; 2]; RING],
    /// The pair that passes from step to step.
    carried: [u64; 2],
    oldest: usize,
}

/// Spreads a key over the whole state, in one pass that adds and another that xors.
fn scrambled(key: &[u32; 8]) -> [u32; 4 * (RING + 1)] {
    let mut state = [0x8b8b_8b8b_u32; 4 * (RING + 1)];
    let size = state.len();
    let spread = |mixed: u32, factor: u32| (mixed ^ (mixed >> 27)).wrapping_mul(factor);
    let neighbours = |own: usize| [size - 1, 378, 389].map(|offset| (own + offset) % size);
    for own in 0..size {
        let [before, middle, beyond] = neighbours(own);
        let mixed = spread(state[own] ^ state[middle] ^ state[before], 1_664_525);
        let salt = if own == 0 { key.len() as u32 } else { key.get(own - 1).unwrap_or(&0).wrapping_add(own as u32) };
        state[middle] = state[middle].wrapping_add(mixed);
        state[own] = mixed.wrapping_add(salt);
        state[beyond] = state[beyond].wrapping_add(state[own]);
    }
    for own in 0..size {
        let [before, middle, beyond] = neighbours(own);
        let mixed = spread(state[own].wrapping_add(state[middle]).wrapping_add(state[before]), 1_566_083_941);
        state[middle] ^= mixed;
        state[own] = mixed.wrapping_sub(own as u32);
        state[beyond] ^= state[own];
    }
    state
}

extern "C" fn limpid_twister_seed(twister: &mut Twister, key: &[u32; 8]) {
    let halves = scrambled(key);
    let pair =
        |index: usize| [0, 2].map(|at| u64::from(halves[4 * index + at]) | u64::from(halves[4 * index + at + 1]) << 32);
    twister.ring = std::array::from_fn(|index| pair(index).map(|word| word << 12 >> 12 | 1f64.to_bits()));
    let [low, high] = pair(RING);
    // Odd parity here proves that the period is full.
    let probed = ((low ^ 0x9001_4964_b32f_4329) & 0x3d84_e1ac_0dc8_2880) ^ (high & 1);
    twister.carried = [low, high ^ u64::from(probed.count_ones().is_multiple_of(2))];
    twister.oldest = 0;
}

/// Writes the next `count` pairs of words.
unsafe extern "C" fn limpid_twister_fill(twister: &mut Twister, out: *mut [u64; 2], count: usize) {
    const MASKS: [u64; 2] = [0x000f_faff_ffff_fb3f, 0x000f_fdff_fc90_fffd];
    let (mut carried, mut oldest) = (twister.carried, twister.oldest);
    // SAFETY: the library passes room for this many pairs.
    for slot in unsafe { std::slice::from_raw_parts_mut(out, count) } {
        let own = twister.ring[oldest];
        let lagged = twister.ring[if oldest + LAG < RING { oldest + LAG } else { oldest + LAG - RING }];
        carried = [0, 1].map(|half| (own[half] << 19) ^ carried[1 - half].rotate_left(32) ^ lagged[half]);
        *slot = [0, 1].map(|half| own[half] ^ (carried[half] >> 12) ^ (carried[half] & MASKS[half]));
        twister.ring[oldest] = *slot;
        oldest = if oldest + 1 < RING { oldest + 1 } else { 0 };
    }
    (twister.carried, twister.oldest) = (carried, oldest);
}
