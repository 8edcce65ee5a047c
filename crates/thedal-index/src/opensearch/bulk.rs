//! Sends one batch of changes, and keeps count of what they did.

use std::hash::{BuildHasher, RandomState};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::{Value, json};
use thedal_core::{Document, WordCounts};

use super::client::{Client, Request, elements, is_passing, reason, take, unless};
use super::mapping;
use crate::Error;

/// The document that each id is to have, if any.
pub type Batch = FxHashMap<String, Option<Document>>;

/// What a [`RemoteWriter`](super::RemoteWriter) did.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loaded {
    /// The documents whose ids were new.
    pub new: u64,
    /// Those that took the place of one from an earlier load, changed or not.
    pub replaced: u64,
    /// Those that took the place of one from this load, so the input may repeat ids by mistake.
    pub repeated: u64,
    /// The id of one of those.
    pub repeated_id: Option<String>,
    /// The documents that were deleted.
    pub deleted: u64,
    /// The id of each document that was refused, and why. The others were stored.
    pub rejected: Vec<(String, String)>,
    /// How many documents the index now holds.
    pub documents: u64,
}

#[derive(Default)]
pub struct Tally {
    pub loaded: Loaded,
    pub added_words: WordCounts,
    pub removed_words: WordCounts,
    /// Hashes of the ids that have been stored, which take far less room than the ids.
    stored: FxHashSet<u64>,
}

struct Change {
    id: String,
    old: Option<Document>,
    new: Option<Document>,
}

pub struct Loader {
    pub client: Client,
    pub index: String,
    pub hasher: RandomState,
    tally: Mutex<Tally>,
}

impl Loaded {
    pub(super) fn note_repeat(&mut self, id: &str) {
        self.repeated += 1;
        self.repeated_id.get_or_insert_with(|| id.to_owned());
    }
}

impl Loader {
    pub fn new(client: Client, index: String) -> Self {
        Self { client, index, hasher: RandomState::new(), tally: Mutex::default() }
    }

    pub fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns once the server has stored or refused every change.
    pub fn load(&self, batch: Batch) -> Result<(), Error> {
        // The vocabulary must lose the words of what is replaced.
        let olds = self.fetch(&batch.keys().collect::<Vec<_>>())?;
        let changes = batch.into_iter().zip(olds).map(|((id, new), old)| Change { id, old, new });
        let (unchanged, changes): (Vec<_>, Vec<_>) = changes.partition(|it| it.old == it.new);
        self.record(&unchanged);

        let (mut pending, mut back_off) =
            (changes.iter().collect::<Vec<_>>(), self.client.back_off());
        while !pending.is_empty() {
            let (mut done, mut again, mut failure) = (Vec::new(), Vec::new(), None);
            for (&change, (status, cause)) in pending.iter().zip(self.send(&pending)?) {
                match cause {
                    None => done.push(change),
                    Some(cause)
                        if matches!(status, 400 | 413) && !cause.contains("index_closed") =>
                    {
                        let cause = self.client.quoted(&cause);
                        self.tally().loaded.rejected.push((change.id.clone(), cause));
                    }
                    Some(cause) => {
                        again.push(change);
                        failure = failure
                            .filter(|(status, _)| !is_passing(*status))
                            .or(Some((status, cause)));
                    }
                }
            }
            if !done.is_empty() {
                back_off = self.client.back_off();
            }
            self.record(done);
            if let Some((status, cause)) = failure
                && !(is_passing(status) && back_off.pause(Duration::ZERO))
            {
                return Err(self.client.refusal(Some(status), &format!("{status}: {cause}")));
            }
            pending = again;
        }
        Ok(())
    }

    /// The document that each id has now, whether or not searches see it yet.
    pub fn fetch(&self, ids: &[&String]) -> Result<Vec<Option<Document>>, Error> {
        let mut back_off = self.client.back_off();
        loop {
            let mut reply = self.client.post(&self.index, "/_mget", &json!({ "ids": ids }))?;
            let mut found = self.one_each(take(&mut reply, "/docs"), ids.len())?;
            let Some(failed) = found.iter().find(|one| !one["found"].is_boolean()) else {
                let document =
                    |one: &mut Value| (one["found"] == true).then(|| mapping::document(one));
                return Ok(found.iter_mut().map(document).collect());
            };
            if !back_off.pause(Duration::ZERO) {
                return Err(self.client.fault(reason(&failed["error"])));
            }
        }
    }

    /// The status of each change, with the cause if it failed.
    fn send(&self, changes: &[&Change]) -> Result<Vec<(u16, Option<String>)>, Error> {
        let mut body = Vec::new();
        for Change { id, new, .. } in changes {
            let action = json!({ if new.is_some() { "index" } else { "delete" }: { "_id": id } });
            for line in [action].into_iter().chain(new.as_ref().map(mapping::to_source)) {
                serde_json::to_writer(&mut body, &line).map_err(std::io::Error::from)?;
                body.push(b'\n');
            }
        }
        let path = "/_bulk?filter_path=items.*.status,items.*.error";
        let Some(mut reply) =
            unless(&[413], self.client.send(&self.index, path, Request::Post(&body)))?
        else {
            return Ok(match changes.split_at(changes.len() / 2) {
                ([], _) => vec![(413, Some("it is larger than the server accepts".to_owned()))],
                (first, second) => [self.send(first)?, self.send(second)?].concat(),
            });
        };
        let outcome = |item: &Value| {
            let item = item.get("index").unwrap_or(&item["delete"]);
            let status = item["status"].as_u64().unwrap_or(500) as u16;
            let is_done = item["error"].is_null() && (status < 300 || status == 404);
            (status, (!is_done).then(|| reason(&item["error"])))
        };
        Ok(self.one_each(take(&mut reply, "/items"), changes.len())?.iter().map(outcome).collect())
    }

    fn one_each(&self, answers: Value, asked: usize) -> Result<Vec<Value>, Error> {
        let answers = elements(answers);
        if answers.len() == asked {
            return Ok(answers);
        }
        Err(self.client.fault(format!(
            "the reply is partial: it covers {} of {asked} documents",
            answers.len()
        )))
    }

    fn record<'c>(&self, changes: impl IntoIterator<Item = &'c Change>) {
        let Tally { loaded, added_words, removed_words, stored } = &mut *self.tally();
        for Change { id, old, new } in changes {
            let hash = self.hasher.hash_one(id);
            match (old, new) {
                (_, Some(_)) if !stored.insert(hash) => loaded.note_repeat(id),
                (None, Some(_)) => loaded.new += 1,
                (Some(_), Some(_)) => loaded.replaced += 1,
                (old, None) => {
                    stored.remove(&hash);
                    loaded.deleted += u64::from(old.is_some());
                }
            }
            for (document, words) in [(old, &mut *removed_words), (new, &mut *added_words)] {
                if let Some(document) = document.as_ref().filter(|_| old != new) {
                    super::count_words(document, words);
                }
            }
        }
    }
}
