/// Up to three Latin letters that spell one native letter, at five bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Piece(pub u16);

/// The 26 letters, counted from 1, and none.
pub const LETTERS: usize = 27;

impl Piece {
    pub const LONGEST: usize = 3;
    /// One more than the greatest code.
    pub const CODES: usize = 1 << 15;

    /// From lower-case ASCII letters.
    pub fn new(letters: &[u8]) -> Self {
        Self(letters.iter().rev().fold(0, |code, letter| code << 5 | u16::from(letter & 31)))
    }

    /// Its letters, counted from 1.
    #[inline]
    pub fn letters(self) -> impl Iterator<Item = u8> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let letter = rest as u8 & 31;
            rest >>= 5;
            (letter != 0).then_some(letter)
        })
    }

    pub fn text(self) -> String {
        self.letters().map(|letter| char::from(letter + b'`')).collect()
    }
}

/// What the model remembers of the spelling so far: its last letter, and whether the last piece
/// was silent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct History(u8);

impl History {
    pub const KINDS: usize = 64;

    #[inline]
    pub fn then(self, Piece(code): Piece) -> Self {
        Self(code.checked_ilog2().map_or(self.0 | 32, |top| (code >> (top / 5 * 5)) as u8 & 31))
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}
