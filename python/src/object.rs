//! A position that is a Python object.

use std::hash::{Hash, Hasher};

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyTuple};

use crate::calls::in_python;

/// The longest tuple that is packed.
const MOST_ITEMS: usize = 4;
/// The items of a packed tuple share this many bits equally, and their number stands above those.
const ITEM_BITS: usize = 60;

/// A hashable object. Two are equal if they would be one key of a dictionary.
///
/// Most positions are small numbers, or short tuples of those. These are packed, so that comparing them needs no Python, and
/// a pair takes an eighth of the memory.
pub enum Object {
    /// One that may never be looked up, such as an option that falls apart. It has not been hashed.
    Fresh(Py<PyAny>),
    Hashed(Py<PyAny>, u32),
    Number(u32),
    Numbers {
        items: u64,
        hash: u32,
    },
}

/// Python's hash in 32 bits. A small number is its own.
fn short_hash(object: &Bound<'_, PyAny>) -> PyResult<u32> {
    let hash = object.hash()? as u64;
    Ok((hash ^ (hash >> 32)) as u32)
}

/// The value of `object`, if it is a plain `int` that is its own hash on every platform.
#[inline(always)]
fn small_number(object: &Bound<'_, PyAny>) -> Option<u32> {
    const LIMIT: isize = i32::MAX as isize;
    let number = object.is_exact_instance_of::<PyInt>().then_some(object)?;
    // Converting a number that does not fit would make an exception, which is slow.
    let may_fit = (0..LIMIT).contains(&number.hash().ok()?);
    let value = if may_fit { number.extract::<isize>().ok()? } else { return None };
    (0..LIMIT).contains(&value).then_some(value as u32)
}

/// The items of `object` in one word, if it is a short plain tuple of numbers that fit.
fn packed(object: &Bound<'_, PyAny>) -> Option<u64> {
    let tuple = object.cast_exact::<PyTuple>().ok()?;
    let count = Some(tuple.len()).filter(|&count| count <= MOST_ITEMS)?;
    let width = ITEM_BITS / count.max(1);
    let mut items = (count as u64) << ITEM_BITS;
    for (index, item) in tuple.iter_borrowed().enumerate() {
        let number = small_number(&item).map(u64::from).filter(|number| number >> width == 0)?;
        items |= number << (index * width);
    }
    Some(items)
}

/// The numbers that have been [`packed`] into `items`.
fn unpacked(items: u64) -> impl ExactSizeIterator<Item = u32> {
    let count = (items >> ITEM_BITS) as usize;
    let width = ITEM_BITS / count.max(1);
    (0..count).map(move |index| (items >> (index * width) & ((1 << width) - 1)) as u32)
}

impl Object {
    #[inline]
    pub fn new(object: Bound<'_, PyAny>) -> Self {
        small_number(&object).map_or_else(|| Self::Fresh(object.unbind()), Self::Number)
    }

    /// The object in the form that is quickest to look up and smallest to keep.
    pub fn to_keep(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        small_number(object).map_or_else(|| Self::hashed(object), |number| Ok(Self::Number(number)))
    }

    /// Appends [`Self::to_keep`] of `object` to `list`. A number is written in place, which is faster than moving it there.
    #[inline(always)]
    pub fn push(object: &Bound<'_, PyAny>, list: &mut Vec<Self>) -> PyResult<()> {
        match small_number(object) {
            Some(number) => list.push(Self::Number(number)),
            None => list.push(Self::hashed(object)?),
        }
        Ok(())
    }

    fn hashed(object: &Bound<'_, PyAny>) -> PyResult<Self> {
        let hash = short_hash(object)?;
        Ok(match packed(object) {
            Some(items) => Self::Numbers { items, hash },
            None => Self::Hashed(object.clone().unbind(), hash),
        })
    }

    /// The same object, in the form of [`Self::to_keep`].
    #[inline]
    pub fn for_keeping(self) -> Self {
        let Self::Fresh(object) = &self else { return self };
        in_python(|py| Self::hashed(object.bind(py))).unwrap_or(self)
    }

    #[inline]
    pub fn bind<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(match self {
            Self::Fresh(object) | Self::Hashed(object, _) => object.bind(py).clone(),
            Self::Number(number) => PyInt::new(py, *number).into_any(),
            Self::Numbers { items, .. } => PyTuple::new(py, unpacked(*items))?.into_any(),
        })
    }

    /// Whether this is a tuple, or of a class that extends that.
    #[inline]
    pub fn is_tuple(&self) -> bool {
        match self {
            Self::Fresh(object) | Self::Hashed(object, _) => {
                Python::attach(|py| object.bind(py).is_instance_of::<PyTuple>())
            }
            Self::Number(_) => false,
            Self::Numbers { .. } => true,
        }
    }

    #[inline(always)]
    fn short_hash(&self) -> u32 {
        match self {
            Self::Fresh(object) => in_python(|py| short_hash(object.bind(py))).unwrap_or(0),
            Self::Hashed(_, hash) | Self::Number(hash) | Self::Numbers { hash, .. } => *hash,
        }
    }

    #[inline(never)]
    fn equals_in_python(&self, other: &Self) -> bool {
        let is_equal = |py: Python<'_>| {
            let one = self.bind(py)?;
            let other = other.bind(py)?;
            Ok(one.is(&other) || one.eq(&other)?)
        };
        self.short_hash() == other.short_hash() && in_python(is_equal) == Some(true)
    }
}

impl Clone for Object {
    #[inline]
    fn clone(&self) -> Self {
        match *self {
            Self::Fresh(ref object) => Self::Fresh(Python::attach(|py| object.clone_ref(py))),
            Self::Hashed(ref object, hash) => Self::Hashed(Python::attach(|py| object.clone_ref(py)), hash),
            Self::Number(number) => Self::Number(number),
            Self::Numbers { items, hash } => Self::Numbers { items, hash },
        }
    }
}

impl PartialEq for Object {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Number(one), Self::Number(other)) => one == other,
            (Self::Numbers { items, .. }, Self::Numbers { items: others, .. }) => items == others,
            (Self::Hashed(one, _), Self::Hashed(other, _)) if one.is(other) => true,
            _ => self.equals_in_python(other),
        }
    }
}

impl Eq for Object {}

impl Hash for Object {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u32(self.short_hash());
    }
}
