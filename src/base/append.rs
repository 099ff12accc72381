//! Builds text in a byte buffer.
//!
//! Output can run to gigabytes, and the formatting machinery behind `write!` would take most of the time.

/// Appends text and numbers to a buffer. Each method returns the buffer, so that calls can be chained.
pub(crate) trait Append {
    fn text(&mut self, text: &str) -> &mut Self;
    fn number(&mut self, number: u64) -> &mut Self;
}

impl Append for Vec<u8> {
    #[inline(always)]
    fn text(&mut self, text: &str) -> &mut Self {
        self.extend_from_slice(text.as_bytes());
        self
    }

    #[inline(always)]
    fn number(&mut self, number: u64) -> &mut Self {
        match number {
            0..10 => self.push(b'0' + number as u8),
            _ => self.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
        }
        self
    }
}
