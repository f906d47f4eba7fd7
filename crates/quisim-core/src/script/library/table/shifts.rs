//! Keys with an end, such as `8:00-12:00`. A table is 0 wherever none of them holds.

use super::{Interpolation, Rules};
use crate::io::data::timestamp::{self, DAY, Day, Stamp, WEEK};

const MINUTE: f64 = 60.0;

/// In seconds since the round or the calendar began.
struct Shift {
    row: usize,
    stamp: Stamp,
    from: f64,
    to: f64,
}

/// If the keys have ends, adds one for each stretch of time that they leave out.
pub(super) fn fill_gaps(keys: &mut Vec<String>, rules: &Rules) -> Result<(), String> {
    let read = |key: &String| timestamp::parse(key, None).filter(|stamp| stamp.lasts.is_some());
    let Some(stamps) = keys.iter().map(read).collect::<Option<Vec<Stamp>>>() else { return Ok(()) };
    let Some(&first) = stamps.first().filter(|first| stamps.iter().all(|it| it.is_written_like(first))) else {
        return Ok(());
    };
    if rules.interpolation == Some(Interpolation::Linear) {
        return Err(format!("its key \"{}\" holds up to its end; remove interpolation, or the ends", keys[0]));
    }
    let round = match first.day {
        Day::Unknown => Some(DAY),
        Day::OfWeek(_) => Some(WEEK),
        Day::Date(_) => None,
    };
    let mut shifts = sorted(&stamps, round);
    let mut gaps = Vec::new();
    let (begin, count) = (shifts[0].from, shifts.len());
    for at in 0..count {
        let next = shifts.get(at + 1).map(|next| next.from).or(round.map(|round| begin + round));
        let next_row = shifts[(at + 1) % count].row;
        let shift = &mut shifts[at];
        match next {
            Some(next) if next < shift.to => {
                let (one, other) = (&keys[shift.row], &keys[next_row]);
                return Err(format!(
                    "its keys \"{one}\" and \"{other}\" overlap; cut them so that each time has one row"
                ));
            }
            // 11:59 and 11:59:59 reach up to 12:00.
            Some(next) if next - shift.to <= MINUTE && next % (5.0 * MINUTE) == 0.0 => shift.to = next,
            // A gap is cut where the round ends, for a table whose period keeps it from wrapping.
            Some(next) => {
                let cut = round.filter(|&round| shift.to < round && round < next);
                gaps.push(stretch(shift, shift.to, cut.unwrap_or(next)));
                gaps.extend(cut.map(|cut| stretch(shift, cut, next)));
            }
            None => gaps.push(stretch(shift, shift.to, shift.to + MINUTE)),
        }
    }
    gaps.extend(round.is_none().then(|| stretch(&shifts[0], begin - MINUTE, begin)));
    shifts.iter().for_each(|shift| keys[shift.row] = stretch(shift, shift.from, shift.to));
    keys.extend(gaps);
    Ok(())
}

fn sorted(stamps: &[Stamp], round: Option<f64>) -> Vec<Shift> {
    let shift = |(row, &stamp): (usize, &Stamp)| {
        let from = round.map_or(stamp.instant(), |round| stamp.instant().rem_euclid(round));
        Shift { row, stamp, from, to: from + stamp.lasts.unwrap_or(0.0) }
    };
    let mut shifts: Vec<Shift> = stamps.iter().enumerate().map(shift).collect();
    shifts.sort_by(|one, other| one.from.total_cmp(&other.from));
    // 1 April to 30 April includes its last day, unless the next row begins with that day.
    let are_days = round.is_none() && shifts.iter().all(|it| it.stamp.seconds == 0.0 && (it.to - it.from) % DAY == 0.0);
    let has_last_days = are_days && shifts.windows(2).all(|pair| pair[0].to < pair[1].from);
    for shift in shifts.iter_mut().filter(|shift| has_last_days || shift.to == shift.from) {
        shift.to += DAY;
    }
    shifts
}

/// A key that is written like the shift's.
fn stretch(shift: &Shift, from: f64, to: f64) -> String {
    let mut stamp = shift.stamp.later(from - shift.from);
    stamp.lasts = Some(to - from);
    stamp.to_string()
}
