//! Searches a folder in Tamil: `cargo run --example embed_search`

fn main() -> Result<(), thedal::Error> {
    let thedal = thedal::Thedal::from_files(["fixtures/news"])?;
    for hit in thedal.search("மும்பையில் கனமழையால் ரயில்கள் ரத்து", 3)?
    {
        println!("{}: {}", hit.id, hit.snippet.marked("[", "]"));
    }
    Ok(())
}
