//! Unicode's tables, which the library reads through utf8proc's own interface.

use utf8proc_sys::{
    utf8proc_category, utf8proc_charwidth, utf8proc_errmsg, utf8proc_grapheme_break_stateful, utf8proc_islower,
    utf8proc_isupper, utf8proc_map, utf8proc_tolower, utf8proc_totitle, utf8proc_toupper,
};

natives!(
    utf8proc_category,
    utf8proc_charwidth,
    utf8proc_errmsg,
    utf8proc_grapheme_break_stateful,
    utf8proc_islower,
    utf8proc_isupper,
    utf8proc_map,
    utf8proc_tolower,
    utf8proc_totitle,
    utf8proc_toupper,
);
