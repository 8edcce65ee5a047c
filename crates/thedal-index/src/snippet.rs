use std::ops::Range;

use thedal_core::Snippet;

/// About two lines of a terminal, in bytes.
const LENGTH: usize = 200;
/// How far before its first match a snippet looks for the start of the sentence.
const LEAD: usize = 80;

pub struct Occurrence {
    pub span: Range<usize>,
    pub concept: usize,
}

/// The passage whose distinct concepts are worth the most.
pub fn best(text: &str, mut occurrences: Vec<Occurrence>, worth: &[f32]) -> Snippet {
    occurrences.sort_unstable_by_key(|found| (found.span.start, found.span.end));
    let core = richest_window(&occurrences, worth);
    let passage = widen(text, core);

    let mut snippet = Snippet::default();
    if !text[..passage.start].trim().is_empty() {
        snippet.text.push('…');
    }
    let mut at = passage.start;
    for Occurrence { span, .. } in &occurrences {
        if span.start < passage.start || span.end <= at || span.end > passage.end {
            continue;
        }
        push_on_one_line(&mut snippet.text, &text[at..span.start.max(at)]);
        // Overlapping phrases share a mark.
        let overlapped = snippet.marks.pop_if(|_| span.start < at);
        let start = overlapped.map_or(snippet.text.len(), |mark| mark.start);
        push_on_one_line(&mut snippet.text, &text[span.start.max(at)..span.end]);
        snippet.marks.push(start..snippet.text.len());
        at = span.end;
    }
    push_on_one_line(&mut snippet.text, text[at..passage.end].trim_end());
    if !text[passage.end..].trim().is_empty() {
        snippet.text.push('…');
    }
    snippet
}

fn richest_window(occurrences: &[Occurrence], worth: &[f32]) -> Range<usize> {
    let mut inside = vec![0u32; worth.len()];
    let (mut first, mut value, mut best) = (0, 0.0, (0.0, 0..0));
    for (last, found) in occurrences.iter().enumerate() {
        inside[found.concept] += 1;
        if inside[found.concept] == 1 {
            value += f64::from(worth[found.concept]);
        }
        while first < last && found.span.end - occurrences[first].span.start > LENGTH {
            let concept = occurrences[first].concept;
            inside[concept] -= 1;
            if inside[concept] == 0 {
                value -= f64::from(worth[concept]);
            }
            first += 1;
        }
        if value > best.0 + 1e-6 {
            best = (value, occurrences[first].span.start..found.span.end);
        }
    }
    best.1
}

/// Grows a range back to its sentence's start, if that is near, and on to the snippet's length.
fn widen(text: &str, core: Range<usize>) -> Range<usize> {
    let boundary =
        |at: usize| (0..=at.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
    let earliest = boundary(core.start.saturating_sub(LEAD));
    let lead = &text[earliest..core.start];
    let sentence =
        [". ", "? ", "! ", "\n"].iter().filter_map(|end| Some(lead.rfind(end)? + end.len())).max();
    let word = if earliest == 0 { 0 } else { lead.find(' ').unwrap_or(lead.len()) };
    let start = core.start - lead[sentence.unwrap_or(word)..].trim_start().len();

    let latest = boundary(core.end.max(start + LENGTH));
    let last_space =
        text[core.end..latest].rfind(char::is_whitespace).filter(|_| latest < text.len());
    start..last_space.map_or(latest, |space| core.end + space)
}

/// Appends `text` with each run of white space or control characters as one space.
fn push_on_one_line(line: &mut String, text: &str) {
    for letter in text.chars() {
        if !letter.is_whitespace() && !letter.is_control() {
            line.push(letter);
        } else if !line.is_empty() && !line.ends_with(' ') {
            line.push(' ');
        }
    }
}
