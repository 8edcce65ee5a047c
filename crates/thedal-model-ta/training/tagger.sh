#!/bin/sh
# Rebuilds ../data/tagger.bin from the open data under THEDAL_DATA.
set -eu
here=$(dirname "$0")
annotated=$THEDAL_DATA/annotated/open
parallel=$THEDAL_DATA/parallel/open

# A sample of the lexicon and the paradigms, as one-word sentences, teaches the rarer endings.
sample=$(mktemp)
trap 'rm -f "$sample"' EXIT
gzip -dc "$annotated"/tamilnlp_lexicon/word_tag.txt.gz | awk 'NR % 12 == 0 && NF == 2 {
  if ($2 ~ /^NNC?$/) print $1 "/NOUN"
  if ($2 ~ /^NNPC?$/) print $1 "/PROPN"
  if ($2 ~ /^V/) print $1 "/VERB"
  if ($2 ~ /^AD[JV]$/) print $1 "/" $2
}' >"$sample"
gzip -dc "$annotated"/thamizhi_morph/verb_forms.tsv.gz |
  awk 'NR % 199 == 0 { print $1 "/VERB" }' >>"$sample"

"${THEDAL:-thedal}" train tagger --unadvised --out "$here/../data/tagger.bin" \
  "$annotated"/ud_tamil_mwtt/ta_mwtt-ud-test.conllu "$here/tagged.txt" "$sample" \
  --hold-out 5 --units both \
  --word-list "$annotated"/tamilnlp_lexicon/word_tag.txt.gz \
    "$annotated"/thamizhi_morph/nouns_open_tamil.txt.gz \
    "$annotated"/thamizhi_morph/nouns_propernouns.txt.gz \
    "$annotated"/thamizhi_morph/verb_forms.tsv.gz "$parallel"/wiktionary/forms.ta.tsv.gz \
    "$annotated"/tamil_word_frequency/top_100000.csv.gz \
  --glossary "$parallel"/wiktionary/words.ta.tsv.gz "$parallel"/pavlick/words.ta.tsv.gz \
    "$parallel"/joshua/words.ta.tsv.gz "$parallel"/geonames/names.ta.tsv.gz \
    "$parallel"/cldr/words.ta.tsv.gz "$parallel"/wikidict/titles.ta.tsv.gz \
  --distil "$parallel"/joshua/sentences.ta.tsv.gz "$parallel"/multiner/sentences.ta.tsv.gz \
    "$parallel"/wikidict/titles.ta.tsv.gz \
  --sparsity 1.05
