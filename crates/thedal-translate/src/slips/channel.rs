/// How a text came to be written, which decides the slips to expect in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Typed,
    Heard,
}

/// What differs between typed and heard text. Costs are negative logarithms of probabilities.
#[derive(Debug)]
pub struct Channel {
    pub source: Source,
    /// Two words run together.
    pub lost_space: f32,
    /// One word split in two.
    pub stray_space: f32,
    /// Added to the table's cost of each slip.
    pub listed_slip: f32,
    /// A letter added, lost or changed in a way that the table does not list.
    pub other_slip: f32,
    /// How many openings of words are followed at a letter, and how far behind the best they may be.
    pub beam_width: usize,
    pub beam_range: f32,
    /// How many of them may end there.
    pub endings: usize,
    /// Costs are rough, so they are scaled by this before they become probabilities.
    pub sharpness: f32,
    /// How many other words are translated for each of the text.
    pub rivals: usize,
    /// A word as it was written stays at least this probable.
    pub least_as_written: f32,
    /// A term weighs by its probability against the likeliest one's, to this power.
    pub rival_power: f32,
    /// A concept weighs by its likeliest term's probability, to this power.
    pub concept_power: f32,
}

/// Most typed text is right, and must lose nothing, time included.
pub const TYPED: Channel = Channel {
    source: Source::Typed,
    lost_space: 7.0,
    stray_space: 7.0,
    listed_slip: 2.5,
    other_slip: 11.0,
    beam_width: 5,
    beam_range: 9.0,
    endings: 3,
    sharpness: 0.6,
    rivals: 1,
    least_as_written: 0.3,
    rival_power: 1.0,
    concept_power: 0.0,
};

pub const HEARD: Channel = Channel {
    source: Source::Heard,
    lost_space: 4.0,
    stray_space: 4.0,
    listed_slip: 0.5,
    other_slip: 9.0,
    beam_width: 64,
    beam_range: 14.0,
    endings: 12,
    sharpness: 1.1,
    rivals: 3,
    least_as_written: 0.0,
    rival_power: 2.0,
    concept_power: 0.5,
};
