//! The product of two matrices of floats.

use matrixmultiply::CGemmOption::Standard;

natives!(limpid_sgemm, limpid_dgemm, limpid_cgemm, limpid_zgemm);

/// The sizes in `C = alpha * A * B + beta * C`, and the distances in elements between rows and between columns.
#[repr(C)]
struct Layout {
    rows: usize,
    inner: usize,
    columns: usize,
    a: [isize; 2],
    b: [isize; 2],
    c: [isize; 2],
}

macro_rules! product {
    ($name:ident, $element:ty, $kernel:ident $(, $option:expr)*) => {
        /// # Safety
        /// Each matrix must hold the elements that `layout` describes, and those of `c` must be distinct from each
        /// other and from those of `a` and `b`.
        unsafe extern "C" fn $name(
            layout: &Layout,
            &[alpha, beta]: &[$element; 2],
            a: *const $element,
            b: *const $element,
            c: *mut $element,
        ) {
            let Layout { rows, inner, columns, a: [a0, a1], b: [b0, b1], c: [c0, c1] } = *layout;
            // SAFETY: the caller's promise is the kernel's requirement.
            unsafe { matrixmultiply::$kernel($($option,)* rows, inner, columns, alpha, a, a0, a1, b, b0, b1, beta, c, c0, c1) }
        }
    };
}

product!(limpid_sgemm, f32, sgemm);
product!(limpid_dgemm, f64, dgemm);
product!(limpid_cgemm, [f32; 2], cgemm, Standard, Standard);
product!(limpid_zgemm, [f64; 2], zgemm, Standard, Standard);
