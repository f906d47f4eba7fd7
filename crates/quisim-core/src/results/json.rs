//! The JSON of `quisim run --format json`.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::outcome::{BlockResult, EditionResult, Outcome};
use super::view::View;
use crate::base::value::Datum;
use crate::math::stats::Estimate;
use crate::results::overview::{GroupOverview, Overview, Reading};
use crate::results::warmup::Finding;

/// Serialises its content as the command line prints it. It streams, so a million rows take no memory.
///
/// NaN and `undefined` are `null`, the infinities are texts, and whole numbers have no decimal point.
#[derive(Clone, Copy, Debug)]
pub struct Json<T>(pub T);

impl Outcome {
    /// The outcome as `quisim run --format json` prints it.
    pub fn json(&self) -> impl Serialize {
        Json(self)
    }
}

struct List<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

struct Object<I>(I);

impl<K: Serialize, V: Serialize, I: Iterator<Item = (K, V)> + Clone> Serialize for Object<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.clone())
    }
}

impl Serialize for Json<f64> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            number if number.is_nan() => serializer.serialize_none(),
            number if number.is_infinite() => serializer.collect_str(&Datum::Number(number)),
            number if number.fract() == 0.0 && number.abs() < 1e15 => serializer.serialize_i64(number as i64),
            number => serializer.serialize_f64(number),
        }
    }
}

impl Serialize for Json<Vec<f64>> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().copied().map(Json))
    }
}

impl Serialize for Json<&Datum> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Datum::Undefined => serializer.serialize_none(),
            Datum::Bool(truth) => serializer.serialize_bool(*truth),
            Datum::Number(number) => Json(*number).serialize(serializer),
            Datum::Text(text) => serializer.serialize_str(text),
            Datum::List(items) => serializer.collect_seq(items.iter().map(Json)),
        }
    }
}

impl Serialize for Json<&Outcome> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("seed", &self.0.seed)?;
        map.serialize_entry("partial", &self.0.is_partial)?;
        map.serialize_entry("editions", &List(self.0.editions.iter().map(Json)))?;
        map.end()
    }
}

impl Serialize for Json<&EditionResult> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("edition", &self.0.edition)?;
        map.serialize_entry("replications", &self.0.replications)?;
        map.serialize_entry("events", &self.0.events)?;
        map.serialize_entry("entitiesInside", &self.0.entities_inside)?;
        if let Some(time) = self.0.stopped_at {
            map.serialize_entry("stoppedAt", &Json(time))?;
        }
        map.serialize_entry("warmup", &Json(self.0.cut.time))?;
        match &self.0.finding {
            Some(Finding::NoLongRun(reason)) => map.serialize_entry("noWarmupBecause", reason)?,
            Some(_) => map.serialize_entry("unsettled", &self.0.cut.is_unsettled)?,
            None => {}
        }
        if let Some(duration) = self.0.cut.lengthened.or(self.0.cut.period) {
            map.serialize_entry("duration", &Json(duration))?;
        }
        map.serialize_entry("blocks", &Object(self.0.blocks.iter().map(|block| (&block.id, Json(block)))))?;
        if let Some(overview) = &self.0.overview {
            map.serialize_entry("overview", &Json(overview))?;
        }
        map.end()
    }
}

impl Serialize for Json<&Overview> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("bottleneck", &self.0.bottleneck().map(|block| &block.id))?;
        let blocks = self.0.blocks.iter();
        map.serialize_entry("blocks", &Object(blocks.clone().map(|block| (&block.id, Json(&block.readings[..])))))?;
        if self.0.group_by.is_some() {
            let grouped = blocks.filter(|block| !block.groups.is_empty());
            map.serialize_entry("groups", &Object(grouped.map(|block| (&block.id, Json(&block.groups[..])))))?;
        }
        map.end()
    }
}

impl Serialize for Json<Estimate> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("mean", &Json(self.0.mean))?;
        map.serialize_entry("halfWidth", &Json(self.0.half_width))?;
        if self.0.is_unsettled {
            map.serialize_entry("unsettled", &true)?;
        }
        if let Some(words) = self.0.pooling() {
            map.serialize_entry("pooledBatches", &self.0.units)?;
            map.serialize_entry("pooling", &format!("it {words}"))?;
        }
        map.end()
    }
}

impl Serialize for Json<&[GroupOverview]> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|group| (group.class.to_string(), Json(&group.readings[..]))))
    }
}

impl Serialize for Json<&[Reading]> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|reading| (reading.figure.key(), Json(reading.estimate()))))
    }
}

impl Serialize for Json<&BlockResult> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("measures", &Object(self.0.measures.iter().map(|(name, value)| (name, Json(value)))))?;
        self.0.view.iter().try_for_each(|view| add_view(&mut map, view))?;
        map.end()
    }
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct StatisticsInput {
    #[serde(flatten)]
    estimate: Json<Estimate>,
    replication_means: Json<Vec<f64>>,
}

#[derive(Serialize)]
struct Row<'a> {
    ed: u64,
    rep: u64,
    p: usize,
    time: Json<f64>,
    v: Json<&'a Datum>,
}

#[derive(Serialize)]
struct HistogramInput {
    edges: Json<Vec<f64>>,
    weights: Json<Vec<f64>>,
}

#[derive(Serialize)]
struct EnsembleInput {
    x: Json<Vec<f64>>,
    raw: Json<Vec<f64>>,
    y: Json<Vec<f64>>,
    mser: Option<Json<f64>>,
}

fn add_view<M: SerializeMap>(map: &mut M, view: &View) -> Result<(), M::Error> {
    let inputs = 0..view.recording().map_or(0, |recording| recording.inputs.len());
    match view {
        View::Statistics(view) => {
            let input = |input| {
                let (estimate, means) = (view.estimate(input), view.replication_means(input).flatten().collect());
                StatisticsInput { estimate: Json(estimate), replication_means: Json(means) }
            };
            map.serialize_entry("warmupWidth", &Json(view.warmup))?;
            map.serialize_entry("inputs", &List(inputs.map(input)))
        }
        View::Report(recording) => {
            let rows = recording.all().flat_map(|run| {
                let (ed, rep) = (run.edition, run.replication);
                run.rows.iter().map(move |row| Row { ed, rep, p: row.input, time: Json(row.time), v: Json(&row.value) })
            });
            map.serialize_entry("rows", &List(rows))
        }
        View::Histogram(view) => {
            let inputs = view.buckets.iter().cloned();
            let inputs =
                inputs.map(|buckets| HistogramInput { edges: Json(buckets.edges), weights: Json(buckets.weights) });
            map.serialize_entry("inputs", &List(inputs))
        }
        View::Ensemble(view) => {
            let inputs = inputs.map(|input| view.curve(input)).map(|curve| EnsembleInput {
                x: Json(curve.x),
                raw: Json(curve.raw),
                y: Json(curve.y),
                mser: curve.mser.map(Json),
            });
            map.serialize_entry("inputs", &List(inputs))
        }
        View::Summary(view) => map.serialize_entry("inputs", &[Json(view.summary().estimate)]),
        View::Chart(_) | View::Search(_) => Ok(()),
    }
}
