//! Consonant skeletons, which tell whether a native word is an English one spelt by sound.

/// The sounds of the Indic consonants from KA to HA. A space is a sound too weak to compare.
const INDIC: &[u8; 37] = b"kkkknssssnttttnttttnnppppn rrlll sss ";
/// The same for the letters from a to z.
const LATIN: &[u8; 26] = b" pkt pk  sklnn pkrst   k s";

/// A word's consonants without repeats, after `a` if it starts with a vowel.
pub fn skeleton(word: &str) -> Vec<u8> {
    let mut word = word.to_lowercase();
    for (written, heard) in [("zh", "l"), ("ch", "s"), ("ce", "se"), ("ci", "si"), ("x", "ks")] {
        if word.is_ascii() {
            word = word.replace(written, heard);
        }
    }
    let sound = |(at, letter): (usize, char)| match (letter, letter as usize & 0x7f) {
        ('a' | 'e' | 'i' | 'o' | 'u', _) | ('\u{900}'..='\u{d7f}', 0x05..=0x14) if at == 0 => b'a',
        ('v' | 'w', _) | ('\u{900}'..='\u{d7f}', 0x35) if at == 0 => b'v',
        ('a'..='z', _) => LATIN[letter as usize - 'a' as usize],
        ('\u{900}'..='\u{d7f}', 0x01 | 0x02) => b'n',
        ('\u{900}'..='\u{d7f}', offset @ 0x15..=0x39) => INDIC[offset - 0x15],
        _ => b' ',
    };
    let mut sounds: Vec<u8> = word.chars().enumerate().map(sound).filter(|&s| s != b' ').collect();
    sounds.dedup();
    sounds
}

/// Whether the skeletons are the same, or are long and differ by one sound.
pub fn are_alike(native: &[u8], english: &[u8]) -> bool {
    let same_start = native.iter().zip(english).take_while(|(a, b)| a == b).count();
    let same_end =
        native.iter().rev().zip(english.iter().rev()).take_while(|(a, b)| a == b).count();
    let longer = native.len().max(english.len());
    (native == english && longer > 0) || (longer >= 4 && same_start + same_end + 1 >= longer)
}

/// How many sounds of endings follow the English name in the native word, if it is that name.
pub fn ending_length(native: &[u8], english: &[u8]) -> Option<usize> {
    (0..=3.min(native.len())).find(|&ending| {
        let stem = &native[..native.len() - ending];
        english.len() >= 2 && (stem == english || (english.len() >= 4 && are_alike(stem, english)))
    })
}

/// [`are_alike`], for words.
pub fn sound_alike(native: &str, english: &str) -> bool {
    are_alike(&skeleton(native), &skeleton(english))
}
