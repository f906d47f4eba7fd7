//! What code needs to know of the model as it is compiled: the ids that can stand as bare names.

use std::cell::Cell;
use std::collections::BTreeMap;

use crate::base::diagnostic::nearest;
use crate::base::limits;
use crate::declaration::{Declaration, Role};

/// The globals of JavaScript, and the members of every object, which the global one inherits.
const JAVASCRIPT: &str = "AggregateError Array ArrayBuffer AsyncDisposableStack Atomics BigInt BigInt64Array \
    BigUint64Array Boolean DataView Date DisposableStack Error EvalError FinalizationRegistry Float16Array \
    Float32Array Float64Array Function Infinity Int16Array Int32Array Int8Array Iterator JSON Map Math NaN Number \
    Object Promise Proxy RangeError ReferenceError Reflect RegExp Set SharedArrayBuffer String SuppressedError Symbol \
    SyntaxError TypeError TypedArray URIError Uint16Array Uint32Array Uint8Array Uint8ClampedArray WeakMap WeakRef \
    WeakSet __defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__ __proto__ arguments console \
    constructor decodeURI decodeURIComponent encodeURI encodeURIComponent escape eval globalThis hasOwnProperty \
    isFinite isNaN isPrototypeOf parseFloat parseInt propertyIsEnumerable toLocaleString toString undefined unescape \
    valueOf";

pub(super) fn is_javascript_name(name: &str) -> bool {
    JAVASCRIPT.contains(name) && JAVASCRIPT.split(' ').any(|listed| listed == name)
}

/// Whether an id keeps its meaning when it is written in code without quotes.
pub(crate) fn can_be_bare(id: &str) -> bool {
    !is_javascript_name(id) && !matches!(id, "P" | "M") && !super::library::hides_id(id)
}

pub(crate) struct Named {
    pub declaration: &'static Declaration,
    /// Its bare name means `AUX` rather than `VAR`.
    pub is_fresh: bool,
    pub has_dimensions: bool,
}

impl Named {
    pub(super) fn is_variable(&self) -> bool {
        self.declaration.role == Role::Variable
    }
}

#[derive(Default)]
pub(crate) struct Ids {
    blocks: BTreeMap<String, Named>,
    /// Each suggestion takes a pass over all blocks, so only those that can be shown are made.
    suggestions: Cell<usize>,
}

impl FromIterator<(String, Named)> for Ids {
    fn from_iter<T: IntoIterator<Item = (String, Named)>>(blocks: T) -> Self {
        Self { blocks: blocks.into_iter().collect(), suggestions: Cell::new(0) }
    }
}

impl Ids {
    pub(super) fn find(&self, id: &str) -> Option<&Named> {
        self.blocks.get(id)
    }

    /// Whether a name in quotes begins with the id of a block that has dimensions.
    pub(super) fn has_dimensions(&self, name: &str) -> bool {
        let mut ends = name.match_indices(['.', '[']).map(|(end, _)| end).chain([name.len()]);
        ends.any(|end| self.find(&name[..end]).is_some_and(|named| named.has_dimensions))
    }

    /// Among the ids of the blocks that fit, and some other names.
    pub(super) fn nearest(
        &self,
        written: &str,
        fits: fn(&Named) -> bool,
        others: impl IntoIterator<Item = &'static str>,
    ) -> Option<&str> {
        if self.suggestions.replace(self.suggestions.get() + 1) >= limits::DIAGNOSTICS {
            return None;
        }
        let mut candidates: Vec<&str> = self.blocks.iter().filter(|it| fits(it.1)).map(|(id, _)| &**id).collect();
        for other in others {
            candidates.push(other);
        }
        nearest(written, candidates)
    }
}
