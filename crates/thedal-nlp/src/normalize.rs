use unicode_normalization::UnicodeNormalization;

use crate::letters;

/// Joiners and other marks that change only how text is drawn.
pub(crate) fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{200c}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// One form for the ways that a word can be typed.
///
/// The result is composed (NFC), has ASCII digits and no invisible joiners. In Devanagari it has no
/// nukta, and writes a candrabindu, or a half nasal before a stop, as an anusvara.
///
/// ```
/// assert_eq!(thedal_nlp::normalize("हिन्दी"), thedal_nlp::normalize("हिंदी"));
/// ```
pub fn normalize(text: &str) -> String {
    if is_composed(text) {
        return merge_spellings(text.chars(), text.len());
    }
    let visible = text.chars().filter(|&letter| !is_invisible(letter));
    merge_spellings(visible.nfd().filter(|&letter| letter != '\u{93c}').nfc(), text.len())
}

/// Whether the text is ASCII, Tamil and Devanagari that composing would leave alone, as most is.
fn is_composed(text: &str) -> bool {
    let mut before = ' ';
    text.chars().all(|letter| match (std::mem::replace(&mut before, letter), letter) {
        ('\u{bc6}' | '\u{bc7}', '\u{bbe}') | (_, '\u{929}' | '\u{931}' | '\u{934}' | '\u{93c}') => {
            false
        }
        _ => matches!(letter, '\0'..='\u{7f}' | '\u{900}'..='\u{950}' | '\u{b80}'..='\u{bd0}'),
    })
}

fn merge_spellings(composed: impl Iterator<Item = char>, length: usize) -> String {
    let mut normal = String::with_capacity(length);
    for letter in composed {
        let letter = if letter == 'ँ' { 'ं' } else { letters::digit(letter).unwrap_or(letter) };
        let half_nasals: &[&str] = match letter {
            'क'..='घ' => &["ङ्"],
            'च'..='झ' | 'ट'..='ढ' | 'त'..='ध' | 'स' => &["ञ्", "ण्", "न्"],
            'प'..='भ' => &["म्"],
            _ => &[],
        };
        if let Some(before) = half_nasals.iter().find_map(|nasal| normal.strip_suffix(nasal)) {
            normal.truncate(before.len());
            normal.push('ं');
        }
        // A sign typed twice looks like one.
        let is_sign = letters::is_virama(letter) || matches!(letter, 'ं' | 'ा'..='ौ' | 'ா'..='ௌ');
        if !(is_sign && normal.ends_with(letter)) {
            normal.push(letter);
        }
    }
    normal
}
