//! The C library's elementary functions. Naming them here makes the linker keep that library in the process.

macro_rules! from_c {
    ($($function:ident($($argument:ty),*)),* $(,)?) => {
        #[link(name = "m")]
        unsafe extern "C" {
            $(fn $function($(_: $argument),*) -> f64;)*
        }
        natives!($($function),*);
    };
}

from_c! {
    exp(f64), exp2(f64), expm1(f64), log(f64), log2(f64), log10(f64), log1p(f64), cbrt(f64),
    sin(f64), cos(f64), tan(f64), asin(f64), acos(f64), atan(f64),
    sinh(f64), cosh(f64), tanh(f64), asinh(f64), acosh(f64), atanh(f64),
    atan2(f64, f64), fmod(f64, f64), hypot(f64, f64), pow(f64, f64), scalbn(f64, i32),
}
