#!/bin/sh
# Rebuilds ../data/tagger.bin from the open data under THEDAL_DATA.
set -eu
here=$(dirname "$0")
annotated=$THEDAL_DATA/annotated/open
parallel=$THEDAL_DATA/parallel/open

"${THEDAL:-thedal}" train tagger --unadvised --out "$here/../data/tagger.bin" \
  "$annotated"/ud_hindi_pud/hi_pud-ud-test.conllu.gz \
  --word-list "$parallel"/wiktionary/forms.hi.tsv.gz \
  --glossary "$parallel"/wiktionary/words.hi.tsv.gz "$parallel"/pavlick/words.hi.tsv.gz \
    "$parallel"/geonames/names.hi.tsv.gz "$parallel"/cldr/words.hi.tsv.gz \
    "$parallel"/wikidict/titles.hi.tsv.gz \
  --distil "$parallel"/joshua/sentences.hi.tsv.gz "$parallel"/tatoeba/sentences.hi.tsv.gz \
    "$parallel"/wikidict/titles.hi.tsv.gz \
  --sparsity 0.9
