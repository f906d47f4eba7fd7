//! Turns what people type or paste into values, and values into what a field shows.

use quisim_core::base::value::Datum;
use quisim_core::declaration::{Attribute, Change, Kind, Preset};
use quisim_core::lang;

use crate::document::edit::Refusal;
use crate::document::formula;

/// As [`read`], for an attribute that takes a formula too.
pub(super) fn read_with_formulas(attribute: &Attribute, typed: &str) -> Result<Option<Datum>, Refusal> {
    match read(attribute, typed) {
        Err(_) if is_formula(typed) => Ok(Some(typed.trim().into())),
        read => read,
    }
}

/// `1,5` is JavaScript for 5, but nobody means that.
fn is_formula(typed: &str) -> bool {
    let is_figure = |letter: char| letter.is_ascii_digit() || matches!(letter, '.' | ',' | ' ');
    number(typed).is_none() && !has_unit(typed) && !typed.trim().trim_start_matches('-').chars().all(is_figure)
}

/// As `10 min` does.
pub(super) fn has_unit(typed: &str) -> bool {
    typed
        .trim()
        .split_once(' ')
        .is_some_and(|(first, word)| number(first).is_some() && word.chars().all(char::is_alphabetic))
}

/// An item of a list of formulas, or a part of a formula.
pub(super) fn item(typed: &str) -> Result<Datum, Refusal> {
    match number(typed).filter(|number| number.is_finite()) {
        Some(number) => Ok(number.into()),
        None if !is_formula(typed) => Err(not_a_number(typed, Kind::FiniteReal)),
        None if formula::split(typed, &[',', ';']).is_some_and(|parts| parts.len() == 1) => Ok(typed.trim().into()),
        None => Err("This must be one number or one formula, with its brackets and quotes closed.".into()),
    }
}

/// A percentage as a share of 1.
pub(super) fn share(typed: &str) -> Result<f64, Refusal> {
    let percent = number(typed.trim().trim_end_matches('%')).filter(|percent| (0.0..=100.0).contains(percent));
    percent.map(|percent| percent / 100.0).ok_or_else(|| "This must be a percentage from 0 to 100.".into())
}

/// `None` for an empty field, which stands for the default.
pub(super) fn read(attribute: &Attribute, typed: &str) -> Result<Option<Datum>, Refusal> {
    let trimmed = typed.trim();
    let value = match attribute.kind {
        // An empty program differs from the default one.
        Kind::Code if attribute.default_value() != "".into() => typed.into(),
        _ if trimmed.is_empty() => return Ok(None),
        Kind::Numbers => Datum::List(numbers(trimmed)?.into_iter().map(Datum::Number).collect()),
        Kind::Labels | Kind::Keys => labels(trimmed),
        Kind::Color | Kind::AttributeName | Kind::Symbol | Kind::OneOf(..) => trimmed.into(),
        Kind::TimeOrAuto => number(trimmed).map_or_else(|| trimmed.trim_matches('"').into(), Datum::Number),
        Kind::Expression => lang::parse_constant(trimmed)
            .ok()
            .filter(|it| it.number().is_finite() || matches!(it, Datum::List(_)))
            .unwrap_or_else(|| trimmed.into()),
        kind if kind.is_text() => typed.into(),
        Kind::Variant | Kind::Bool => lang::parse_constant(trimmed).unwrap_or_else(|_| trimmed.into()),
        kind => Datum::Number(number(trimmed).ok_or_else(|| not_a_number(trimmed, kind))?),
    };
    attribute.accept(&value).map(Some).map_err(|wanted| format!("This must be {wanted}."))
}

fn not_a_number(typed: &str, kind: Kind) -> Refusal {
    let hint = match () {
        () if typed.contains(',') => " Write decimals with a point, and no separator of thousands.",
        () if has_unit(typed) => " Leave out the unit, or write a product such as 2 * HOUR.",
        () => "",
    };
    format!("This must be {}.{hint}", kind.wanted())
}

pub(super) fn number(typed: &str) -> Option<f64> {
    typed.trim().replace('∞', "inf").replace('−', "-").parse().ok()
}

/// A row or a column of a spreadsheet, or else a list with commas.
fn cells(typed: &str) -> (Vec<&str>, bool) {
    let typed = typed.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')).unwrap_or(typed);
    let is_table = typed.contains(['\n', '\r', '\t', ';']) && !typed.contains(", ");
    let cells = typed.split(|letter| matches!(letter, '\n' | '\r' | '\t' | ';') || letter == ',' && !is_table);
    (cells.map(str::trim).filter(|cell| !cell.is_empty()).collect(), is_table)
}

fn numbers(typed: &str) -> Result<Vec<f64>, Refusal> {
    if typed.contains('\t') && typed.lines().count() > 1 {
        return Err("These are several columns. Paste one at a time.".into());
    }
    let (mut cells, is_table) = cells(typed);
    if is_table && cells.len() > 1 && cells[0].starts_with(char::is_alphabetic) && number(cells[0]).is_none() {
        cells.remove(0);
    }
    let with_commas: Vec<_> = cells.iter().filter_map(|cell| cell.split_once(',')).collect();
    let may_be_thousands =
        |(whole, rest): &(&str, &str)| rest.len() == 3 && !whole.trim_start_matches(['-', '0']).is_empty();
    if let Some((whole, rest)) = with_commas.first().filter(|_| with_commas.iter().all(may_be_thousands)) {
        return Err(format!("{whole},{rest} could be {whole}.{rest} or {whole}{rest}. Write it in one of these ways."));
    }
    let cell = |cell: &str| match cell.strip_suffix('%') {
        Some(percent) => number(&percent.replace(',', ".")).map(|percent| percent / 100.0),
        None => number(&cell.replace(',', ".")),
    };
    let finite = |text: &str| cell(text).filter(|number| number.is_finite());
    cells.into_iter().map(|text| finite(text).ok_or_else(|| format!("{text} is not a finite number."))).collect()
}

fn labels(typed: &str) -> Datum {
    match lang::parse_constant(typed) {
        Ok(list @ Datum::List(_)) => list,
        _ if typed.contains('\n') => {
            Datum::List(typed.lines().map(str::trim).filter(|it| !it.is_empty()).map(Datum::from).collect())
        }
        _ => Datum::List(cells(typed).0.into_iter().map(Datum::from).collect()),
    }
}

/// Reading it gives the value again.
pub(super) fn shown(kind: Kind, value: &Datum) -> String {
    match value {
        Datum::Number(number) if number.is_infinite() && kind.is_number() => {
            if *number > 0.0 { "∞" } else { "-∞" }.into()
        }
        _ if kind == Kind::Variant => lang::write_constant(value),
        Datum::List(_) if kind == Kind::Expression => lang::write_constant(value),
        Datum::List(items) => {
            let items: Vec<String> = items.iter().map(Datum::to_string).collect();
            let is_plain = items.iter().all(|item| !item.is_empty() && !item.contains([',', ';', '\n', '\t', '[']));
            if is_plain { items.join(", ") } else { lang::write_constant(value) }
        }
        _ => value.to_string(),
    }
}

pub(crate) fn default_text(attribute: &Attribute) -> String {
    match attribute.preset {
        Preset::None if attribute.change == Change::Repaint && !attribute.kind.is_text() => "automatic".to_owned(),
        Preset::None => String::new(),
        Preset::Derived(words) => words.to_owned(),
        _ => match attribute.default_value() {
            Datum::Number(number) if number.is_nan() => "not set".to_owned(),
            value => shown(attribute.kind, &value),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_without_a_default_is_called_not_set() {
        let draft = quisim_core::model::Draft::new("Statistics {}");
        let quantile = draft.diagram.blocks[0].declaration.attributes.iter().find(|it| it.name == "quantile");
        assert_eq!(default_text(quantile.unwrap()), "not set");
    }

    #[test]
    fn lists_are_read_as_people_type_or_paste_them() {
        for typed in
            ["0.5, 2, 30", "[0.5,2,30]", "0.5\n2\n\n30\n", "weight\r\n0,5\r\n2\r\n30", "50%\t2\t30", "0,5;2;30"]
        {
            assert_eq!(numbers(typed), Ok(vec![0.5, 2.0, 30.0]), "{typed:?}");
        }
        assert!(numbers("1,000\n2,500").unwrap_err().contains("could be"));
        assert!(numbers("1\t2\n3\t4").unwrap_err().contains("several columns"));
        assert_eq!(numbers("1\nx"), Err("x is not a finite number.".into()));
    }

    #[test]
    fn what_a_field_shows_reads_back_the_same() {
        let attribute = |block, name| quisim_core::blocks::declaration(block).unwrap().attribute(name).unwrap();
        let cases = [
            (attribute("Queue", "capacity"), Datum::Number(f64::INFINITY)),
            (attribute("Set", "value"), "12".into()),
            (attribute("RandomDiscrete", "labels"), Datum::List(["a, b".into(), "c".into()].into())),
        ];
        for (attribute, value) in cases {
            assert_eq!(read(attribute, &shown(attribute.kind, &value)), Ok(Some(value)));
        }
    }

    #[test]
    fn a_list_of_starting_levels_reads_back_as_a_list() {
        let init = quisim_core::blocks::types::STOCK.attributes.iter().find(|it| it.name == "init").unwrap();
        let list = Datum::List([3.0.into(), "2 * k".into()].into());
        assert_eq!(read(init, &shown(init.kind, &list)), Ok(Some(list)));
    }
}
