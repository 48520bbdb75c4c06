//! String, command and character literals.

use super::*;
use crate::escapes::{single_char, unescape, unescape_raw};
use crate::lexer::INVALID_UTF8;
use std::ops::Range;

enum Piece {
    /// Source text within one line.
    Text {
        range: Range<usize>,
        starts_line: bool,
        ends_line: bool,
    },
    Interpolated(Node),
}

impl<'a> Parser<'a> {
    pub(super) fn string_or_command(&mut self) -> Outcome {
        let quotes = self.advance();
        if quotes.text.starts_with('`') {
            let args = vec![core_name("@cmd", quotes.span()), self.line_node(quotes.start), self.raw_string(quotes)?];
            return Ok(self.finish("macrocall", args, quotes.start));
        }
        let pieces = self.pieces(quotes, false)?;
        let span = self.span_from(quotes.start);
        let mut parts = Vec::new();
        let mut bytes = Vec::new();
        for piece in pieces {
            match piece {
                Piece::Text { range, ends_line, .. } => {
                    self.unescape_range(range, &mut bytes)?;
                    bytes.extend(ends_line.then_some(b'\n'));
                }
                Piece::Interpolated(node) => {
                    if !bytes.is_empty() {
                        parts.push(literal(Literal::String(std::mem::take(&mut bytes)), span));
                    }
                    parts.push(node);
                }
            }
        }
        if parts.is_empty() {
            return Ok(literal(Literal::String(bytes), span));
        } else if !bytes.is_empty() {
            parts.push(literal(Literal::String(bytes), span));
        }
        Ok(expr("string", parts, span))
    }

    pub(super) fn raw_string(&mut self, quotes: Token<'a>) -> Outcome {
        Ok(literal(Literal::String(self.raw_bytes(quotes)?), self.span_from(quotes.start)))
    }

    pub(super) fn raw_bytes(&mut self, quotes: Token<'a>) -> Outcome<Vec<u8>> {
        let mut text = Vec::new();
        for piece in self.pieces(quotes, true)? {
            if let Piece::Text { range, ends_line, .. } = piece {
                text.extend_from_slice(self.valid_text(range)?);
                text.extend(ends_line.then_some(b'\n'));
            }
        }
        let mut bytes = Vec::with_capacity(text.len());
        unescape_raw(&text, quotes.text.as_bytes()[0], &mut bytes);
        Ok(bytes)
    }

    fn valid_text(&self, range: Range<usize>) -> Outcome<&'a [u8]> {
        let text = &self.text[range.clone()];
        str::from_utf8(text).map(|_| text).map_err(|error| {
            let start = (range.start + error.valid_up_to()) as u32;
            fault(Span { start, end: start + 1 }, INVALID_UTF8)
        })
    }

    fn unescape_range(&self, range: Range<usize>, out: &mut Vec<u8>) -> Outcome<()> {
        let offset = range.start;
        unescape(self.valid_text(range)?, out).map_err(|(bad, why)| {
            fault(Span { start: (offset + bad.start) as u32, end: (offset + bad.end) as u32 }, why)
        })
    }

    /// Reads up to and including the closing quotes, and takes away the indentation of a triple-quoted literal.
    fn pieces(&mut self, quotes: Token<'a>, is_raw: bool) -> Outcome<Vec<Piece>> {
        let text = self.text;
        let delimiter = quotes.text.as_bytes();
        let is_triple = delimiter.len() == 3;
        let mut at = quotes.end as usize;
        let mut starts_line = is_triple && newline_length(text, at) > 0;
        if starts_line {
            at += newline_length(text, at);
        }
        let mut start = at;
        let mut pieces = Vec::new();
        loop {
            let piece = Piece::Text { range: start..at, starts_line, ends_line: newline_length(text, at) > 0 };
            match text.get(at) {
                None => return Err(unterminated(quotes.start, text, "unterminated string literal")),
                Some(b'\n' | b'\r') => {
                    pieces.push(piece);
                    at += newline_length(text, at);
                    (start, starts_line) = (at, true);
                }
                Some(b'\\') if newline_length(text, at + 1) == 0 => at += 2,
                Some(b'\\') if !is_raw => {
                    pieces.push(piece);
                    at += 1 + newline_length(text, at + 1);
                    at += indentation(&text[at..]).len();
                    (start, starts_line) = (at, false);
                }
                Some(b'$') if !is_raw => {
                    pieces.extend([piece, Piece::Interpolated(self.interpolation(at as u32)?)]);
                    at = self.position as usize;
                    (start, starts_line) = (at, false);
                }
                Some(&byte) if byte == delimiter[0] && text[at..].starts_with(delimiter) => {
                    pieces.push(piece);
                    break;
                }
                Some(_) => at += 1,
            }
        }
        self.consume(Token { start: at as u32, end: (at + delimiter.len()) as u32, ..quotes });
        if is_triple {
            dedent(text, &mut pieces);
        }
        Ok(pieces)
    }

    fn interpolation(&mut self, dollar: u32) -> Outcome {
        self.move_to(dollar + 1);
        let token = self.next;
        if token.spaced || !(token.is_word() || token.kind == Kind::OpenParen) {
            let message = "identifier or parenthesized expression expected after $ in string";
            let incomplete = token.kind == Kind::EndOfText;
            return Err(Box::new(Diagnostic {
                incomplete,
                ..*fault(Span { start: dollar, end: dollar + 1 }, message)
            }));
        } else if token.kind == Kind::Name {
            self.advance();
            return Ok(self.symbol_of(token));
        } else if token.kind == Kind::Keyword {
            return self.atom();
        }
        self.advance();
        let list = self.list(")")?;
        let span = self.span_from(token.start);
        match list.sole_item() {
            Some(text @ Node { kind: NodeKind::Literal(Literal::String(_)), .. }) => {
                Ok(expr("string", vec![text], span))
            }
            Some(value) => Ok(value),
            None => Err(fault(span, "invalid interpolation syntax")),
        }
    }

    pub(super) fn character(&mut self) -> Outcome {
        let open = self.next;
        let first = open.start as usize + 1;
        let mut at = first + usize::from(self.text[first..].starts_with(b"''"));
        loop {
            match self.text.get(at) {
                None => return Err(unterminated(open.start, self.text, "unterminated character literal")),
                Some(b'\'') => break,
                Some(b'\\') => at += 2,
                Some(_) => at += 1,
            }
        }
        let span = self.consume(Token { end: at as u32 + 1, ..open }).span();
        let mut bytes = Vec::new();
        self.unescape_range(first..at, &mut bytes)?;
        match single_char(&bytes) {
            Some(bits) => Ok(literal(Literal::Char(bits), span)),
            None if bytes.is_empty() => Err(fault(span, "empty character literal")),
            None => Err(fault(span, "character literal contains multiple characters")),
        }
    }
}

fn unterminated(start: u32, text: &[u8], message: &str) -> Fault {
    Box::new(Diagnostic { span: Span { start, end: text.len() as u32 }, message: message.to_owned(), incomplete: true })
}

fn newline_length(text: &[u8], at: usize) -> usize {
    match text.get(at..) {
        Some([b'\r', b'\n', ..]) => 2,
        Some([b'\r' | b'\n', ..]) => 1,
        _ => 0,
    }
}

fn indentation(line: &[u8]) -> &[u8] {
    &line[..line.iter().take_while(|&&byte| byte == b' ' || byte == b'\t').count()]
}

/// Takes away the indentation that all lines but the empty ones share.
fn dedent(text: &[u8], pieces: &mut [Piece]) {
    let mut lines: Vec<&mut Range<usize>> = pieces
        .iter_mut()
        .filter_map(|piece| match piece {
            Piece::Text { range, starts_line: true, ends_line } if range.start < range.end || !*ends_line => {
                Some(range)
            }
            _ => None,
        })
        .collect();
    let shared = lines
        .iter()
        .map(|line| indentation(&text[line.start..line.end]))
        .reduce(|shared, own| &shared[..shared.iter().zip(own).take_while(|(a, b)| a == b).count()])
        .map_or(0, <[u8]>::len);
    lines.iter_mut().for_each(|line| line.start += shared);
}
