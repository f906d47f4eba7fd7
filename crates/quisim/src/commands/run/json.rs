//! The shape of `quisim run --format json`. Programs rely on it: add to it, but rename and remove nothing.

use quisim_core::{BlockResult, EditionResult, Outcome};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::json::{List, Object, Value};

pub fn outcome(outcome: &Outcome) -> impl Serialize {
    #[derive(Serialize)]
    struct Shape<E> {
        seed: u64,
        partial: bool,
        editions: E,
    }
    Shape { seed: outcome.seed, partial: outcome.is_partial, editions: List(outcome.editions.iter().map(edition)) }
}

fn edition(edition: &EditionResult) -> impl Serialize {
    #[derive(Serialize)]
    #[serde(rename_all = "camelCase")]
    struct Shape<B> {
        edition: u64,
        replications: u64,
        events: u64,
        entities_inside: u64,
        blocks: B,
    }
    Shape {
        edition: edition.edition,
        replications: edition.replications,
        events: edition.events,
        entities_inside: edition.entities_inside,
        blocks: Object(edition.blocks.iter().map(|block| (&block.id, Block(block)))),
    }
}

struct Block<'a>(&'a BlockResult);

impl Serialize for Block<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("measures", &Object(self.0.measures.iter().map(|(name, value)| (name, Value(value)))))?;
        map.end()
    }
}
