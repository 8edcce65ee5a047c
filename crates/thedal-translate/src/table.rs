/// The rows of one of the crate's tables, cut at white space, without comments or empty lines.
pub fn rows(table: &str) -> impl Iterator<Item = (&str, std::str::SplitWhitespace<'_>)> {
    table.lines().filter(|row| !row.starts_with('#')).filter_map(|row| {
        let mut cells = row.split_whitespace();
        Some((cells.next()?, cells))
    })
}
