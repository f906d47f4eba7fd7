//! A shard's results as a file, and the joining of all such files.
//!
//! A shard's table is the sweep's with one more column. Its title says which shard of which sweep this is, and its cells
//! number the combinations.

use std::collections::BTreeMap;

use super::shard::Shard;
use super::sweep::{COLUMNS, Point, Sweep, Swept};
use super::variation;
use crate::base::diagnostic::Diagnostic;
use crate::base::setting::Setting;
use crate::base::value::Datum;
use crate::io::table::ResultTable;

/// Follows the number of a combination whose runs were too short to settle.
const UNSETTLED: &str = " unsettled";

impl Sweep {
    /// Shards that took their seeds from the clock would not belong together.
    pub fn has_fixed_seed(&self) -> bool {
        super::has_fixed_seed(self.model.diagram(), &self.options)
    }

    /// A hash of all that the results depend on. It is FNV-1a, as it is the same on every machine and in every release.
    fn fingerprint(&self) -> u64 {
        let (draft, options) = (self.model.draft(), &self.options);
        let lines: Vec<&str> = draft.text.trim_start_matches('\u{feff}').lines().collect();
        let tables: Vec<_> =
            (0..draft.diagram.blocks.len()).filter_map(|block| Some(draft.table(block)?.contents())).collect();
        let data = (tables, &options.runs);
        let options = (
            options.seed,
            options.reseed,
            options.replications,
            options.editions,
            options.duration,
            options.precision,
            options.warmup,
            options.overview,
        );
        let study = serde_json::json!([env!("CARGO_PKG_VERSION"), lines, data, options, self.variations]).to_string();
        study.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
    }

    /// What [`ShardFile::parse`] reads back.
    pub fn shard_table(&self, shard: Shard, swept: &Swept) -> ResultTable {
        let title = format!("shard {shard} sweep {:016x} rows {}", self.fingerprint(), swept.points.len());
        let row = |point: &Point| {
            let number = point.combination + 1;
            let last =
                if point.is_unsettled { (*format!("{number}{UNSETTLED}")).into() } else { (number as f64).into() };
            [point.row(), vec![last]].concat()
        };
        ResultTable::new("sweep", swept.columns().chain([title.as_str()]), swept.points.iter().map(row).collect())
    }
}

#[derive(Clone, Debug)]
pub struct ShardFile {
    name: String,
    shard: Shard,
    sweep: String,
    swept: Swept,
}

impl ShardFile {
    pub fn parse(name: &str, text: &str) -> Result<Self, Diagnostic> {
        let mut records = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes()).into_records();
        let header = records.next().and_then(Result::ok).unwrap_or_default();
        let header: Vec<&str> = header.iter().collect();
        let title: Vec<&str> = header.last().map_or_else(Vec::new, |title| title.split(' ').collect());
        let foreign = || {
            Diagnostic::error(format!("{name} is not a shard of a sweep"))
                .help(format!("merge takes what {} has printed, unchanged", Setting::ShardOutput))
                .naming(Setting::ShardOutput)
        };
        let ["shard", shard, "sweep", sweep, "rows", rows] = title[..] else { return Err(foreign()) };
        // The files of the first release have no column for the figure.
        let columns = &header[..header.len() - 1];
        let varied =
            columns.strip_suffix(&["figure"]).unwrap_or(columns).strip_suffix(&COLUMNS[..5]).ok_or_else(foreign)?;
        let shard: Shard = shard.parse().map_err(|_| foreign())?;
        let points: Option<Vec<Point>> = records.map(|record| point(&record.ok()?, varied.len())).collect();
        let is_whole = |points: &Vec<Point>| {
            let are_its_own = points.iter().all(|point| shard.has(point.combination));
            are_its_own && points.is_sorted_by_key(|point| point.combination) && rows.parse() == Ok(points.len())
        };
        let points = points.filter(is_whole).ok_or_else(|| {
            Diagnostic::error(format!("{name} is cut off or was changed")).help(format!("run shard {shard} again"))
        })?;
        let swept =
            Swept { varied: varied.iter().map(|name| (*name).to_owned()).collect(), points, ..Swept::default() };
        Ok(Self { name: name.to_owned(), shard, sweep: sweep.to_owned(), swept })
    }

    fn study(&self) -> (&str, usize) {
        (&self.sweep, self.shard.count)
    }
}

fn point(record: &csv::StringRecord, varied: usize) -> Option<Point> {
    let cells: Vec<&str> = record.iter().collect();
    let (values, &[block, input, mean, half_width, replications, ref figure @ .., combination]) =
        cells.split_at_checked(varied)?
    else {
        return None;
    };
    let number = |cell: &str| if cell.is_empty() { Some(f64::NAN) } else { cell.parse().ok() };
    // Whatever would not be written back alike was a text.
    let value = |cell: &&str| {
        Some(variation::constant(cell)).filter(|value| value.to_string() == *cell).unwrap_or(Datum::from(*cell))
    };
    Some(Point {
        is_unsettled: combination.ends_with(UNSETTLED),
        combination: combination.trim_end_matches(UNSETTLED).parse::<usize>().ok()?.checked_sub(1)?,
        values: values.iter().map(value).collect(),
        block: block.to_owned(),
        input: if input.is_empty() { None } else { Some(input.parse().ok()?) },
        figure: figure.concat(),
        mean: number(mean)?,
        half_width: number(half_width)?,
        replications: replications.parse().ok()?,
    })
}

/// The sweep as it would be without shards.
pub fn merge(files: &[ShardFile]) -> Result<Swept, Diagnostic> {
    let mut sizes = BTreeMap::new();
    files.iter().for_each(|file| *sizes.entry(file.study()).or_insert(0) += 1);
    let Some(usual) = files.iter().rev().max_by_key(|file| sizes[&file.study()]) else { return Ok(Swept::default()) };
    let mut shards: Vec<Option<&ShardFile>> = vec![None; usual.shard.count];
    for file in files {
        let (name, shard) = (&file.name, file.shard);
        if file.study() != usual.study() {
            return Err(Diagnostic::error(format!(
                "{name}, shard {shard}, belongs to a different sweep than {}",
                usual.name
            ))
            .help(format!(
                "all shards need the same model, {}, seed, options, N and version of Quisim",
                Setting::Variations
            ))
            .naming(Setting::Variations));
        } else if let Some(other) = shards[shard.number - 1].replace(file) {
            return Err(Diagnostic::error(format!("shard {shard} is there twice: {} and {name}", other.name)));
        }
    }
    let missing = (1..=shards.len()).filter(|number| shards[number - 1].is_none());
    let missing: Vec<String> = missing.map(|number| Shard { number, ..usual.shard }.to_string()).collect();
    if !missing.is_empty() {
        let (listed, rest) = missing.split_at(missing.len().min(20));
        let more = if rest.is_empty() { String::new() } else { format!(" and {} more", rest.len()) };
        return Err(Diagnostic::error(format!("missing shard {}{more}", listed.join(", ")))
            .help(format!("run the sweep with that {}, and merge all the files", Setting::Shard))
            .naming(Setting::Shard));
    }
    let mut points: Vec<Point> = files.iter().flat_map(|file| file.swept.points.clone()).collect();
    points.sort_by_key(|point| point.combination);
    Ok(Swept { varied: usual.swept.varied.clone(), points, ..Swept::default() })
}
