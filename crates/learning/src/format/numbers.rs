//! Numbers, lists and weights, as a model's file holds them.

use game_support::file;

pub struct Writer(pub Vec<u8>);

impl Writer {
    pub fn number(&mut self, number: impl TryInto<u128>) {
        let number = number.try_into().ok();
        file::put_number(&mut self.0, number.expect("no number is negative"));
    }

    pub fn all(&mut self, numbers: impl IntoIterator<Item: TryInto<u128>>) {
        numbers.into_iter().for_each(|it| self.number(it));
    }

    pub fn list<T>(&mut self, items: &[T], put: impl Fn(&mut Self, &T)) {
        self.number(items.len());
        for item in items {
            put(self, item);
        }
    }

    pub fn weights(&mut self, weights: &[i16]) {
        self.0
            .extend(weights.iter().flat_map(|it| it.to_le_bytes()));
    }
}

pub fn take<T: TryFrom<u128>>(bytes: &mut &[u8]) -> Option<T> {
    file::take_number(bytes)?.try_into().ok()
}

/// Each item takes a byte at least, so a false count costs no more than the file's size.
pub fn take_list<T>(bytes: &mut &[u8], item: impl Fn(&mut &[u8]) -> Option<T>) -> Option<Vec<T>> {
    (0..take::<usize>(bytes)?).map(|_| item(bytes)).collect()
}

pub fn take_weights(bytes: &mut &[u8], weights: &mut [i16]) -> Option<()> {
    let stored = bytes.split_off(..2 * weights.len())?;
    for (weight, &bytes) in weights.iter_mut().zip(stored.as_chunks().0) {
        *weight = i16::from_le_bytes(bytes);
    }
    Some(())
}
