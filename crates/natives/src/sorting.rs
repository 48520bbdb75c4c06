//! Sorting of numbers, which a script then neither interprets nor compiles.

natives!(limpid_sort_integers, limpid_sort_floats, limpid_sort_ranked);

/// From this length, keys that span at most 32 bits are sorted sooner by their digits than by comparing them.
const RADIX_LENGTH: usize = 512;

const SIGN: u64 = 1 << 63;

/// Sorts stably by digits if that is the quicker way, and tells whether it did.
fn sort_by_digits<T>(values: &mut [T], rank: impl Fn(&T) -> u64) -> bool {
    if values.len() < RADIX_LENGTH {
        return false;
    }
    let (least, most) = values.iter().map(&rank).fold((u64::MAX, 0), |(least, most), r| (least.min(r), most.max(r)));
    let narrow = u32::try_from(most - least).is_ok();
    if narrow {
        radsort::sort_by_key(values, |value| (rank(value) - least) as u32);
    }
    narrow
}

fn sort_integers(values: &mut [i64]) {
    if !sort_by_digits(values, |&value| value as u64 ^ SIGN) {
        values.sort_unstable();
    }
}

/// Turns the bits of a float into an integer in the same order, and back.
fn flip_if_negative(bits: i64) -> i64 {
    bits ^ ((bits >> 63) & i64::MAX)
}

/// Sorts floats, given as their bits, with `-0.0` before `0.0` and every NaN last.
fn sort_floats(values: &mut [i64]) {
    let is_nan = |&bits: &i64| f64::from_bits(bits as u64).is_nan();
    if values.iter().any(is_nan) {
        values.sort_by_key(is_nan);
    }
    let count = values.partition_point(|bits| !is_nan(bits));
    let numbers = &mut values[..count];
    numbers.iter_mut().for_each(|bits| *bits = flip_if_negative(*bits));
    sort_integers(numbers);
    numbers.iter_mut().for_each(|bits| *bits = flip_if_negative(*bits));
}

/// # Safety
/// `values` must reach `length` integers, of which there is at least one.
unsafe extern "C" fn limpid_sort_integers(values: *mut i64, length: usize) {
    // SAFETY: the caller vouches for the range.
    sort_integers(unsafe { std::slice::from_raw_parts_mut(values, length) });
}

/// # Safety
/// `values` must reach `length` floats, of which there is at least one.
unsafe extern "C" fn limpid_sort_floats(values: *mut f64, length: usize) {
    // SAFETY: the caller vouches for the range, and any bits are valid for both types.
    sort_floats(unsafe { std::slice::from_raw_parts_mut(values.cast(), length) });
}

/// Sorts pairs of a rank and a position, which are in the order of their positions to begin with.
///
/// # Safety
/// `pairs` must reach `length` pairs, of which there is at least one.
unsafe extern "C" fn limpid_sort_ranked(pairs: *mut [u64; 2], length: usize) {
    // SAFETY: the caller vouches for the range.
    let pairs = unsafe { std::slice::from_raw_parts_mut(pairs, length) };
    if !sort_by_digits(pairs, |pair| pair[0]) {
        pairs.sort_by_key(|pair| pair[0]);
    }
}
