use super::*;

#[test]
fn bare_signs_stay_text_in_either_letter_case() {
    let upper =
        "<DOC><DOCNO> n1 </DOCNO><TITLE>cyclone</TITLE><TEXT>ports & roads < 5 km</TEXT></DOC>";
    let expected = [Document::new("n1", "ports & roads < 5 km").with_title("cyclone")];
    for name in ["ap880212", "story.utf8", "docs.txt", "docs.xml"] {
        assert_eq!(read(name, upper), expected);
        assert_eq!(read(name, upper.to_lowercase()), expected);
    }
}

#[test]
fn what_only_resembles_markup_stays_text() {
    let text = "a <b and c> d, <desk@example.org>, x<3, AT&T; <!-- <![CDATA[ <";
    let file = format!("<DOC><DOCNO>1</DOCNO><TEXT>{text}</TEXT></DOC>");
    assert_eq!(read("a", file), [Document::new("1", text)]);
}

#[test]
fn markup_is_dropped_and_entities_are_decoded_once() {
    let file = "<DOC><DOCNO>1</DOCNO><TEXT><P>R&amp;D &#2990; &amp;lt;</P><P>H<sub>2</sub>O\
                <!-- note --><F P=100>wet</F><![CDATA[<b>&amp;]]></P></TEXT></DOC>";
    assert_eq!(read("a", file)[0].text, "R&D ம &lt;\nH2O\nwet\n<b>&amp;");
}

#[test]
fn other_fields_and_attributes_are_metadata() {
    let file = "<DOC lang='en'>\n<DOCNO>LA1</DOCNO><DOCID>9</DOCID><DATE><P>May 1</P></DATE>\n\
                <BODY><HEADLINE><P>Ports\nshut</P></HEADLINE><LP>One</LP><TEXT>Two</TEXT></BODY>\
                <BY>A</BY><BY>B</BY></DOC><doc id=\"g2\">Loose</doc>";
    let first = Document::new("LA1", "One\nTwo")
        .with_title("Ports shut")
        .with_field("lang", "en")
        .with_field("docid", "9")
        .with_field("date", "May 1")
        .with_field("by", "A\nB");
    assert_eq!(read("a", file), [first, Document::new("g2", "Loose")]);
}

#[test]
fn every_title_element_is_the_title() {
    for name in ["TITLE", "HEADLINE", "HEAD", "hl"] {
        let file = format!("<DOC><DOCNO>1</DOCNO><{name} type=\"main\">Rain</{name}></DOC>");
        assert_eq!(read("a", file), [Document::new("1", "").with_title("Rain")]);
    }
}

#[test]
fn a_prolog_and_a_root_are_ignored() {
    let file = "<?xml version='1.0'?>\n<!DOCTYPE docs>\n<!-- a <DOC> each -->\n<docs n=\"1\">\n\
                <doc><docno>1</docno><text>rain</text></doc>\n</docs>";
    assert_eq!(read("a.xml", file), [Document::new("1", "rain")]);
}

#[test]
fn a_text_that_mentions_the_tag_is_plain() {
    assert_eq!(read("a.txt", "Use <DOC> tags"), [Document::new("a.txt", "Use <DOC> tags")]);
}

#[test]
fn broken_documents_are_refused_on_their_line() {
    let good = "<DOC><DOCNO>1</DOCNO></DOC>\n";
    for (bad, cause) in [
        ("<DOC><DOCNO>2</DOCNO>\n", "has no </DOC>"),
        ("<DOCNO>2</DOCNO></DOC>\n", "has no <DOC>"),
        ("<DOC><TEXT>rain</TEXT></DOC>\n", "no id"),
        ("<DOC><DOCNO> </DOCNO></DOC>\n", "id is empty"),
        ("<DOC><DOCNO>2</DOCNO><DOCNO>3</DOCNO></DOC>\n", "more than one id"),
        ("<!-- unclosed\n", "has no -->"),
    ] {
        assert_refused("a", format!("{good}{bad}"), Some(2), cause);
        assert_refused("a", format!("{good}{bad}{good}"), Some(2), cause);
    }
}
