//! What counts as a name, and what kind of name a symbol is.

use crate::lexer::{Kind, Token, token_at};
use std::borrow::Cow;
use unicode_general_category::{GeneralCategory, get_general_category};
use unicode_normalization::UnicodeNormalization;

pub(crate) fn starts_name(c: char) -> bool {
    use GeneralCategory::*;
    if c.is_ascii() {
        return c.is_ascii_alphabetic() || c == '_';
    }
    match get_general_category(c) {
        UppercaseLetter | LowercaseLetter | TitlecaseLetter | ModifierLetter | OtherLetter | LetterNumber
        | CurrencySymbol => true,
        OtherSymbol => !matches!(c as u32, 0xa6 | 0x2190..=0x21ff | 0x233f | 0xfffc | 0xfffd),
        // Mathematical signs that read as letters: sums, integrals, angles, nablas, bold digits.
        _ => matches!(c as u32,
            0x207a..=0x207e | 0x208a..=0x208e | 0x2118 | 0x2140..=0x2144 | 0x2200 | 0x2202..=0x2207 | 0x220e..=0x2211
            | 0x221e..=0x2222 | 0x222b..=0x2233 | 0x223f | 0x22a4 | 0x22a5 | 0x22be..=0x22c3 | 0x25f8..=0x25ff | 0x266f
            | 0x27c0 | 0x27c1 | 0x27d8 | 0x27d9 | 0x299b..=0x29b4 | 0x2a00..=0x2a06 | 0x2a09..=0x2a16 | 0x2a1b | 0x2a1c
            | 0x309b | 0x309c | 0x1d6c1 | 0x1d6db | 0x1d6fb | 0x1d715 | 0x1d735 | 0x1d74f | 0x1d76f | 0x1d789 | 0x1d7a9
            | 0x1d7c3 | 0x1d7ce..=0x1d7e1),
    }
}

pub(crate) fn continues_name(c: char) -> bool {
    use GeneralCategory::*;
    starts_name(c)
        || matches!(c, '!' | '′'..='‷' | '⁗')
        || !matches!(c, '^' | '`')
            && matches!(
                get_general_category(c),
                NonspacingMark
                    | SpacingMark
                    | EnclosingMark
                    | DecimalNumber
                    | OtherNumber
                    | ConnectorPunctuation
                    | ModifierSymbol
            )
}

pub(crate) fn is_reserved(word: &str) -> bool {
    matches!(
        word,
        "baremodule"
            | "begin"
            | "break"
            | "catch"
            | "const"
            | "continue"
            | "do"
            | "else"
            | "elseif"
            | "end"
            | "export"
            | "false"
            | "finally"
            | "for"
            | "function"
            | "global"
            | "if"
            | "import"
            | "let"
            | "local"
            | "macro"
            | "module"
            | "quote"
            | "return"
            | "struct"
            | "true"
            | "try"
            | "using"
            | "while"
    )
}

/// The character that Julia reads in place of one that looks like it.
pub(crate) fn canonical(c: char) -> char {
    match c {
        '\u{25b}' => 'ε',
        '\u{b5}' => 'μ',
        '\u{b7}' | '\u{387}' => '⋅',
        '\u{2212}' => '-',
        '\u{210f}' => 'ħ',
        _ => c,
    }
}

pub(crate) fn normalize(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { name.chars().map(canonical).nfc().collect::<String>().into() }
}

/// The token that is the whole of `name`.
fn sole_token(name: &str) -> Option<Token<'_>> {
    Some(token_at(name.as_bytes(), 0)).filter(|token| token.start == 0 && token.end as usize == name.len())
}

/// As `Base.operator_precedence`: 0 for what is not an infix operator.
pub fn operator_precedence(name: &str) -> u32 {
    sole_token(name).map_or(0, |token| token.level as u32)
}

/// Whether `name` is the broadcasting form of an operator, such as `.+`.
pub fn is_dotted_operator(name: &str) -> bool {
    sole_token(name).is_some_and(|token| token.dotted)
}

/// Bits for identifier (1), operator (2), unary (4), binary (8), postfix (16), syntactic operator (32) and reserved
/// word (64).
pub fn name_class(name: &str) -> u32 {
    let Some(token) = sole_token(name) else { return 0 };
    match token.kind {
        Kind::Name => 1,
        Kind::Keyword if matches!(name, "true" | "false") => 64,
        Kind::Keyword => 1 | 64,
        Kind::Apostrophe => 2 | 16,
        Kind::Operator => {
            let unary = token.is_unary();
            let binary = !matches!(token.text, "..." | "->" | "!" | "¬" | "√" | "∛" | "∜")
                && !matches!(name, "<:" | ">:" | ".~");
            let syntactic = token.is_syntactic();
            2 | (u32::from(unary) << 2) | (u32::from(binary || syntactic) << 3) | (u32::from(syntactic) << 5)
        }
        _ => 0,
    }
}
