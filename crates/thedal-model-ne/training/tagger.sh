#!/bin/sh
# Rebuilds ../data/tagger.bin from the open data under THEDAL_DATA.
set -eu
here=$(dirname "$0")
annotated=$THEDAL_DATA/annotated/open
parallel=$THEDAL_DATA/parallel/open

# The Hindi treebank teaches names and adjectives; the Nepali text is repeated to stand up to it.
"${THEDAL:-thedal}" train tagger --unadvised --out "$here/../data/tagger.bin" \
  "$here/tagged.txt" "$here/tagged.txt" "$here/tagged.txt" \
  "$annotated"/ud_hindi_pud/hi_pud-ud-test.conllu.gz \
  --count-words "$parallel"/mlqe-pe/sentences.ne.tsv.gz \
  --word-list "$parallel"/wiktionary/forms.hi.tsv.gz \
  --glossary "$parallel"/pavlick/words.ne.tsv.gz "$parallel"/cldr/words.ne.tsv.gz \
    "$parallel"/wikidict/titles.ne.tsv.gz "$parallel"/wikidict/titles.hi.tsv.gz \
    "$parallel"/wiktionary/words.hi.tsv.gz \
  --distil "$parallel"/mlqe-pe/sentences.ne.tsv.gz "$parallel"/wikidict/titles.ne.tsv.gz \
  --sparsity 0.8
