#!/bin/sh
# Rebuilds ../data/tagger.bin from the open data under THEDAL_DATA.
set -eu
here=$(dirname "$0")
parallel=$THEDAL_DATA/parallel/open

"${THEDAL:-thedal}" train tagger --out "$here/../data/tagger.bin" \
  "$here/tagged.txt" \
  --word-list "$parallel"/wiktionary/forms.hi.tsv.gz \
  --glossary "$parallel"/pavlick/words.ne.tsv.gz "$parallel"/cldr/words.ne.tsv.gz \
    "$parallel"/wikidict/titles.ne.tsv.gz "$parallel"/wikidict/titles.hi.tsv.gz \
    "$parallel"/wiktionary/words.hi.tsv.gz \
  --distil "$parallel"/mlqe-pe/sentences.ne.tsv.gz "$parallel"/wikidict/titles.ne.tsv.gz \
  --sparsity 0.8
