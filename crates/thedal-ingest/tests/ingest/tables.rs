use super::*;

#[test]
fn spreadsheet_habits_give_the_same_documents() {
    let expected = [
        Document::new("1", "Rain, then \"sun\"").with_field("category", "weather"),
        Document::new("2", "Loans"),
    ];
    for file in [
        "id,text,category\n1,\"Rain, then \"\"sun\"\"\",weather\n2,Loans,\n",
        "ID;Body;Category\n1;Rain, then \"sun\";weather\n;;\n\n2;Loans;\n",
        " Doc ID \tCONTENT\tcategory\t\n1\tRain, then \"sun\"\tweather\t\n2\tLoans\t\t\n",
        "sep=|\nid|text|category\n1|Rain, then \"sun\"|weather\n2|Loans|\n",
        "\"Our news;;\n;;\n_id;text;category\n1;Rain, then \"sun\";weather\n2;Loans;\n",
        ";category;text;id\n0;weather;Rain, then \"sun\";1\n;category;text;id\n1;;Loans;2\n",
    ] {
        assert_eq!(read("a.csv", file), expected, "{file}");
    }
}

#[test]
fn quotes_are_ordinary_characters_without_a_header() {
    let texts = ["\"Open only", "\"Whole\"", "id,text", "5\" of \"\"rain"];
    let file: String = texts.iter().enumerate().map(|(n, text)| format!("{n}\t{text}\n")).collect();
    let documents = read("a.tsv", file);
    assert_eq!(documents.iter().map(|document| &document.text).collect::<Vec<_>>(), texts);
}

#[test]
fn a_quoted_id_shows_that_every_cell_is_quoted() {
    assert_eq!(read("a.tsv", "\"1\"\t\"5\"\" rain\"\n"), [Document::new("1", "5\" rain")]);
}

#[test]
fn a_header_row_is_not_a_document() {
    assert_eq!(read("a.tsv", "id\ttext\n1\train\n"), read("a.tsv", "1\train\n"));
}

#[test]
fn a_cell_may_start_with_a_quotation() {
    let file = "id\ttext\n1\t\"Enough,\" she said\n";
    assert_eq!(read("a.tsv", file), [Document::new("1", "\"Enough,\" she said")]);
}

#[test]
fn an_unclosed_quote_swallows_no_rows() {
    for rest in ["", "3,sun\n", "3,\"sun\"\n4,wind\n", "3,a \"hot\" day\n"] {
        let file = format!("id,text\r\n1,rain\r\n\r\n2,\"cloud\r\n{rest}");
        assert_refused("a.csv", file, Some(4), "quote in this row is not closed");
    }
}

#[test]
fn broken_tables_are_refused_on_their_line() {
    for (file, line, cause) in [
        ("id,text\n1,rain, then sun\n", 2, "header has 2 columns and this row has 3"),
        ("id,text\n1,rain\nthen sun\n", 3, "header has 2 columns and this row has 1"),
        ("id,text\n,rain\n", 2, "id is empty"),
        ("News\nid,story\n1,a,b,c\n", 2, r#"no text among the fields ["id", "story"]"#),
        ("category\ttext\nsport\tgoal\n", 1, "no id"),
        ("a,b\n1,2\n", 1, r#"no text among the fields ["a", "b"]"#),
        ("1\train\n2 sun\n", 2, "expected an id, a tab and the text"),
    ] {
        assert_refused("a.csv", file, Some(line), cause);
    }
}
