//! Aggregates whose indexes run. Code works out their argument once for each combination, and hands in each value.

use super::{Call, Names};
use crate::base::value::{Datum, Value};
use crate::script::library::Pure;

/// An aggregate under way.
#[derive(Clone)]
pub(super) struct Aggregation {
    /// The block and the site.
    place: (usize, usize),
    values: Vec<Value>,
}

impl Names {
    /// Without an argument it begins. It answers `undefined` for as long as it wants another value.
    pub fn aggregate(&self, call: &Call, fold: Pure) -> Result<Value, String> {
        let (open, place, pool) = (&mut *self.aggregations.borrow_mut(), (call.block, call.number), &call.sim.pool);
        let [value] = *call.arguments else {
            open.push(Aggregation { place, values: Vec::new() });
            return Ok(Value::UNDEFINED);
        };
        // Code that has caught an error may have left inner ones unfinished.
        while open.pop_if(|inner| inner.place != place).is_some() {}
        let Some(Aggregation { values, .. }) = open.last_mut() else { return Ok(Value::NAN) };
        let combinations = self.bindings.targets[call.block][call.number].as_ref().map_or(1, |it| it.combinations);
        let number = |item: &Datum| {
            if let Datum::Text(text) = item { text.trim().parse().unwrap_or(f64::NAN) } else { item.number() }
        };
        match value.is_opaque().then(|| pool.datum(value)) {
            Some(Datum::List(items)) if combinations == 1 => {
                values.extend(items.iter().map(|it| Value::from(number(it))))
            }
            Some(Datum::List(_)) => return Err("needs one number for each element, not a list".to_owned()),
            text => values.push(text.map_or(value, |text| number(&text).into())),
        }
        if values.len() < combinations && combinations > 1 {
            return Ok(Value::UNDEFINED);
        }
        Ok(open.pop().map_or(f64::NAN, |done| fold(&done.values)).into())
    }

    /// The one that the aggregate around a call has come to.
    pub(super) fn combination(&self, call: &Call) -> usize {
        let is_around = |it: &&Aggregation| it.place.0 == call.block && Some(it.place.1) == call.site.aggregate;
        self.aggregations.borrow().iter().rfind(is_around).map_or(0, |it| it.values.len())
    }
}
