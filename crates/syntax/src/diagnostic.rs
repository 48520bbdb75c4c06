//! Faults in source text, and how they are shown.

use crate::Span;
use crate::lexer::BYTE_ORDER_MARK;
use unicode_width::UnicodeWidthChar;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub span: Span,
    pub message: String,
    /// Whether more text could mend the fault, as when a bracket is still open at the end.
    pub incomplete: bool,
}

/// How many characters of a long line are quoted on each side of a fault.
const QUOTED_WIDTH: usize = 120;

impl Diagnostic {
    /// Quotes the faulty line and points at the place. `first_line` is the number of the line that `text` starts with.
    pub fn render(&self, text: &[u8], file: &str, first_line: u32) -> String {
        let start = (self.span.start as usize).min(text.len());
        let lines = LineIndex::new(&text[..start]);
        let line = lines.line(start as u32) as usize;
        let line_start = |line: usize| lines.starts[line - 1] as usize;
        let line_end = text[start..].iter().position(|&byte| byte == b'\n').map_or(text.len(), |at| start + at);
        let end = (self.span.end as usize).clamp(start, line_end);
        let before = printable(&text[line_start(line)..start]);
        let column = before.chars().count() + 1;
        let mut out = format!("# Error @ {file}:{}:{column}\n", (line as u32 - 1).saturating_add(first_line));
        if line > 1 {
            out += &keep_start(&printable(&text[line_start(line - 1)..line_start(line) - 1]));
            out.push('\n');
        }
        let before = keep_end(&before);
        let faulty = keep_start(&printable(&text[start..end]));
        out += &format!("{before}{faulty}{}\n", keep_start(&printable(&text[end..line_end])));
        let marker = match width(&faulty) {
            0 => "└".to_owned(),
            1 => "╙".to_owned(),
            wide => format!("└{}┘", "─".repeat(wide - 2)),
        };
        let mut indent: String =
            before.chars().map(|c| if c == '\t' { "\t".to_owned() } else { " ".repeat(char_width(c)) }).collect();
        if !indent.is_empty() {
            indent.replace_range(..usize::from(indent.starts_with(' ')), "#");
        }
        out + &format!("{indent}{marker} ── {}", self.message)
    }
}

/// The text without what would move the cursor or command a terminal.
fn printable(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(bytes));
    text.chars().filter(|&c| c != '\r').map(|c| if c.is_control() && c != '\t' { '\u{fffd}' } else { c }).collect()
}

fn keep_start(text: &str) -> String {
    text.char_indices().nth(QUOTED_WIDTH).map_or_else(|| text.to_owned(), |(at, _)| format!("{}…", &text[..at]))
}

fn keep_end(text: &str) -> String {
    text.char_indices().nth_back(QUOTED_WIDTH).map_or_else(|| text.to_owned(), |(at, _)| format!("…{}", &text[at..]))
}

fn char_width(c: char) -> usize {
    c.width().unwrap_or(1)
}

fn width(text: &str) -> usize {
    text.chars().map(char_width).sum()
}

/// Finds the line of a byte offset.
#[derive(Clone, Debug)]
pub struct LineIndex {
    starts: Vec<u32>,
}

impl LineIndex {
    pub fn new(text: &[u8]) -> Self {
        let after_newlines = text.iter().enumerate().filter(|&(_, &byte)| byte == b'\n').map(|(at, _)| at as u32 + 1);
        Self { starts: std::iter::once(0).chain(after_newlines).collect() }
    }

    /// The line that holds `offset`, counted from 1.
    pub fn line(&self, offset: u32) -> u32 {
        self.starts.partition_point(|&start| start <= offset) as u32
    }
}
