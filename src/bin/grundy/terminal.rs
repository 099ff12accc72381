//! Keeps users' text from driving the terminal.
//!
//! CSV, JSON and DOT must hold names exactly, control characters included. So those are escaped only on their way to a terminal.

use std::io::{self, IsTerminal, Write};

use grundy::base::text::printable;

/// Standard output. If it is a terminal, control characters other than tabs and line ends are shown as escapes.
pub fn standard_output() -> Box<dyn Write> {
    let out = io::stdout().lock();
    if out.is_terminal() { Box::new(Escaping { out, line: Vec::new() }) } else { Box::new(out) }
}

struct Escaping<W> {
    out: W,
    /// The line that has been begun. It is held back, since it may end in half a character.
    line: Vec<u8>,
}

impl<W: Write> Escaping<W> {
    fn write_line(&mut self) -> io::Result<()> {
        let line = String::from_utf8_lossy(&self.line);
        let text = line.trim_end_matches(['\r', '\n']);
        let cells: Vec<_> = text.split('\t').map(printable).collect();
        let written = write!(self.out, "{}{}", cells.join("\t"), &line[text.len()..]);
        self.line.clear();
        written
    }
}

impl<W: Write> Write for Escaping<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.line.extend_from_slice(piece);
            if piece.ends_with(b"\n") {
                self.write_line()?;
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.write_line()?;
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn control_characters_are_escaped_wherever_the_writes_are_cut() {
        let text = "a\x1b[31m\t\u{9b}é\rb\r\nlast".as_bytes();
        for size in 1..=text.len() {
            let mut terminal = Escaping { out: Vec::new(), line: Vec::new() };
            for piece in text.chunks(size) {
                terminal.write_all(piece).unwrap();
            }
            terminal.flush().unwrap();
            assert_eq!(String::from_utf8(terminal.out).unwrap(), "a\\u{1b}[31m\t\\u{9b}é\\rb\r\nlast");
        }
    }
}
