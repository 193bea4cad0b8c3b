//! JSON objects whose keys depend on the flags.

use std::collections::BTreeMap;

use miniserde::Serialize;
use miniserde::ser::Fragment;

/// Its keys are written in alphabetical order. `None` and infinite numbers become `null`.
#[derive(Default)]
pub struct Object(BTreeMap<&'static str, Box<dyn Serialize>>);

impl Object {
    pub fn set(&mut self, key: &'static str, value: impl Serialize + 'static) {
        self.0.insert(key, Box::new(value));
    }

    /// The object on one line.
    pub fn to_text(&self) -> String {
        miniserde::json::to_string(self)
    }
}

impl Serialize for Object {
    fn begin(&self) -> Fragment<'_> {
        self.0.begin()
    }
}
