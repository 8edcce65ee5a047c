use std::path::{Path, PathBuf};

/// Whether a model's name has the form `owner/name`, and `owner` is no folder where `locate` looks.
/// If it is one, a missing `name` is a slip, and no reason to ask the hub.
pub fn may_be_hub_id(model: &Path, locate: impl Fn(&Path) -> PathBuf) -> bool {
    model.components().count() == 2 && model.parent().is_some_and(|owner| !locate(owner).exists())
}
