use std::sync::{Arc, OnceLock};

use thedal_core::Language;
use thedal_nlp::Grammar;

use crate::{
    Error, LetterTable, Lexicon, NeighbourTable, StatisticalTransliterator, Transliterator,
};

/// The lexicon, neighbours and transliterator of each language: built in, unless replaced.
///
/// A built-in model is opened when its language is first needed.
#[derive(Clone, Default)]
pub struct Models {
    lexicons: Vec<Lexicon>,
    neighbour_tables: Vec<NeighbourTable>,
    /// Without a language, a transliterator serves all.
    transliterators: Vec<(Option<Language>, Arc<dyn Transliterator>)>,
}

/// What translates one language.
pub(crate) struct LanguageModels<'a> {
    pub grammar: Arc<Grammar>,
    pub lexicon: &'a Lexicon,
    pub transliterator: &'a dyn Transliterator,
}

impl Models {
    /// The models of the languages whose cargo features are on.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses this lexicon for its language.
    #[must_use]
    pub fn with_lexicon(mut self, lexicon: Lexicon) -> Self {
        self.lexicons.insert(0, lexicon);
        self
    }

    /// Uses this transliterator for one language, or for all.
    #[must_use]
    pub fn with_transliterator(
        mut self,
        language: Option<Language>,
        transliterator: impl Transliterator + 'static,
    ) -> Self {
        self.transliterators.insert(0, (language, Arc::new(transliterator)));
        self
    }

    /// Uses this table of neighbours for its language.
    #[must_use]
    pub fn with_neighbours(mut self, table: NeighbourTable) -> Self {
        self.neighbour_tables.insert(0, table);
        self
    }

    /// The table of neighbours in use for a language.
    pub fn neighbours(&self, language: &Language) -> Option<&NeighbourTable> {
        let own = self.neighbour_tables.iter().find(|table| table.language() == language);
        own.or_else(|| built_in_neighbours(language))
    }

    /// The lexicon in use for a language.
    pub fn lexicon(&self, language: &Language) -> Option<&Lexicon> {
        let own = self.lexicons.iter().find(|lexicon| lexicon.language() == language);
        own.or_else(|| Some(&built_in(language)?.0))
    }

    /// The transliterator in use for a language; the [`LetterTable`] if it has no other.
    pub fn transliterator(&self, language: &Language) -> &dyn Transliterator {
        let serves =
            |served: &Option<Language>| served.as_ref().is_none_or(|served| served == language);
        match self.transliterators.iter().find(|(served, _)| serves(served)) {
            Some((_, own)) => &**own,
            None => built_in(language).map_or(&LetterTable, |(_, trained)| trained),
        }
    }

    pub(crate) fn of(&self, language: &Language) -> Result<LanguageModels<'_>, Error> {
        Ok(LanguageModels {
            grammar: Grammar::for_language(language),
            lexicon: self.lexicon(language).ok_or_else(|| Error::NoModels(language.clone()))?,
            transliterator: self.transliterator(language),
        })
    }
}

impl std::fmt::Debug for Models {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Models").field("lexicons", &self.lexicons).finish_non_exhaustive()
    }
}

fn built_in(language: &Language) -> Option<&'static (Lexicon, StatisticalTransliterator)> {
    type Stored = (&'static [u8], &'static [u8]);
    static SHIPPED: &[(&str, Stored)] = &[
        #[cfg(feature = "ta")]
        ("ta", (thedal_model_ta::LEXICON, thedal_model_ta::TRANSLITERATOR)),
        #[cfg(feature = "hi")]
        ("hi", (thedal_model_hi::LEXICON, thedal_model_hi::TRANSLITERATOR)),
        #[cfg(feature = "ne")]
        ("ne", (thedal_model_ne::LEXICON, thedal_model_ne::TRANSLITERATOR)),
    ];
    static OPENED: [OnceLock<(Lexicon, StatisticalTransliterator)>; 3] =
        [const { OnceLock::new() }; 3];
    open_once(SHIPPED, &OPENED, language, |(lexicon, transliterator)| {
        Ok((Lexicon::from_bytes(lexicon)?, StatisticalTransliterator::from_bytes(transliterator)?))
    })
}

fn built_in_neighbours(language: &Language) -> Option<&'static NeighbourTable> {
    static SHIPPED: &[(&str, &[u8])] = &[
        #[cfg(feature = "ta")]
        ("ta", thedal_model_ta::NEIGHBOURS),
        #[cfg(feature = "hi")]
        ("hi", thedal_model_hi::NEIGHBOURS),
        #[cfg(feature = "ne")]
        ("ne", thedal_model_ne::NEIGHBOURS),
    ];
    static OPENED: [OnceLock<NeighbourTable>; 3] = [const { OnceLock::new() }; 3];
    open_once(SHIPPED, &OPENED, language, NeighbourTable::from_bytes)
}

/// A language's built-in model, which `open` makes of its bytes when it is first needed.
fn open_once<B: Copy, M>(
    shipped: &[(&str, B)],
    opened: &'static [OnceLock<M>],
    language: &Language,
    open: impl FnOnce(B) -> Result<M, Error>,
) -> Option<&'static M> {
    let (&(_, bytes), opened) =
        shipped.iter().zip(opened).find(|((tag, _), _)| *tag == language.tag())?;
    Some(opened.get_or_init(|| open(bytes).expect("the built-in models are tested")))
}
