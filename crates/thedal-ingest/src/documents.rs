use std::fs::File;
use std::iter::FusedIterator;
use std::path::{Path, PathBuf};
use std::{fmt, io, vec};

use thedal_core::{Document, FileError, TextFile};

use crate::Progress;
use crate::format::{Parser, is_general_purpose};
use crate::listing::{Listing, Source};
use crate::window::Window;

/// The documents in these files and folders: [`Reader::read`] with no settings.
pub fn read(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Documents, FileError> {
    Reader::new().read(paths)
}

/// Settings for reading documents.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let notes = folder.path();
/// std::fs::write(notes.join("menu.txt"), b"caf\xe9")?;
///
/// let reader =
///     thedal_ingest::Reader::new().with_encoding("windows-1252").excluding(notes.join("index"));
/// let documents = reader.read([notes])?.collect::<Result<Vec<_>, _>>()?;
/// assert_eq!(documents[0].text, "café");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    encoding: Option<String>,
    excluded: Vec<PathBuf>,
}

impl Reader {
    /// Reads UTF-8, or UTF-16 with a byte-order mark, and excludes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Names the encoding, such as `windows-1252`, of files that have no byte-order mark.
    #[must_use]
    pub fn with_encoding(mut self, label: impl Into<String>) -> Self {
        self.encoding = Some(label.into());
        self
    }

    /// Leaves out a folder that lies inside those being read. It need not exist.
    #[must_use]
    pub fn excluding(mut self, folder: impl Into<PathBuf>) -> Self {
        self.excluded.push(folder.into());
        self
    }

    /// Lists the files now, and opens each when its turn comes. A path that does not exist and an
    /// unknown encoding fail here.
    pub fn read(
        &self,
        paths: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Documents, FileError> {
        let paths: Vec<_> = paths.into_iter().map(|path| path.as_ref().to_owned()).collect();
        if let Some(path) = paths.first() {
            TextFile::from_reader(path, io::empty(), self.encoding.as_deref())?;
        }
        let Listing { sources, passed_over } = Listing::new(&paths, &self.excluded)?;
        Ok(Documents {
            progress: Progress::new(sources.iter().map(|source| source.size).sum()),
            waiting: sources.into_iter(),
            current: None,
            bytes_begun: 0,
            encoding: self.encoding.clone(),
            passed_over,
        })
    }
}

/// Documents in the order of their files, with one at a time in memory.
///
/// An error ends its file. Iteration may go on, with the next file.
pub struct Documents {
    waiting: vec::IntoIter<Source>,
    current: Option<(Source, Parser)>,
    /// The size of the files that are no longer waiting.
    bytes_begun: u64,
    encoding: Option<String>,
    progress: Progress,
    passed_over: Vec<FileError>,
}

impl Documents {
    /// A live reading for a progress bar.
    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }

    /// The files so far that gave neither a document nor an error, each with the reason: empty
    /// files, and other kinds of file in a folder. Hidden and excluded ones are not listed.
    pub fn passed_over(&self) -> &[FileError] {
        &self.passed_over
    }

    /// The file's first document, unless it is passed over.
    fn begin(&mut self, source: Source) -> Result<Option<Document>, FileError> {
        let path = &source.path;
        let file = File::open(path).map_err(|error| FileError::new(path, error))?;
        let text = TextFile::from_reader(path, self.progress.watch(file), self.encoding.as_deref());
        let reason = match Parser::choose(&source, Window::new(text?)?) {
            Ok(mut parser) => match parser.next(&source) {
                Ok(Some(document)) => {
                    self.current = Some((source, parser));
                    return Ok(Some(document));
                }
                Ok(None) => FileError::new(path, "the file holds no documents"),
                Err(reason) if !source.given_directly && is_general_purpose(&source) => reason,
                Err(error) => return Err(error),
            },
            Err(reason) if !source.given_directly => reason,
            Err(error) => return Err(error),
        };
        self.passed_over.push(reason);
        Ok(None)
    }
}

impl Iterator for Documents {
    type Item = Result<Document, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some((source, parser)) = &mut self.current {
            let next = parser.next(source).transpose();
            if !matches!(next, Some(Ok(_))) {
                self.current = None;
            }
            if next.is_some() {
                return next;
            }
        }
        loop {
            self.progress.advance_to(self.bytes_begun);
            let source = self.waiting.next()?;
            self.bytes_begun += source.size;
            if let Some(first) = self.begin(source).transpose() {
                return Some(first);
            }
        }
    }
}

impl FusedIterator for Documents {}

impl fmt::Debug for Documents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Documents({} files waiting)", self.waiting.len())
    }
}
