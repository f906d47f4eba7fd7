//! What a column's header says about the times or dates below it.

use super::column::Column;

/// These count also within a word or a phrase, as in `Gesprächsdauer`.
#[rustfmt::skip]
const DURATIONS: &[&str] = &[
    "duration", "length", "elapsed", "waited", "worked", "downtime", "uptime", "runtime", "lead time", "cycle time",
    "wait time", "waiting time", "service time", "repair time", "processing time", "dauer", "länge", "wartezeit",
    "laufzeit", "bearbeitungszeit", "durée", "duree", "duración", "duracion", "durata", "duração", "duur",
];
const STARTS: &[&str] = &[
    "from", "start", "starts", "begin", "begins", "since", "von", "ab", "beginn", "anfang", "début", "desde", "inicio",
];
const ENDS: &[&str] = &["to", "end", "ends", "until", "till", "finish", "stop", "bis", "ende", "fin", "hasta"];
const CLOCKS: &[&str] = &["uhrzeit", "uhr", "clock", "clock time", "time of day", "hh mm", "time hh mm", "klo"];
const TIMES: &[&str] = &["time", "zeit", "heure", "hora", "ora", "tijd", "tid", "shift", "schicht"];
/// Year, month and day.
const DATE_PARTS: [&[&str]; 3] = [
    &["year", "yr", "yyyy", "yy", "jahr", "année", "annee", "año", "anno", "jaar"],
    &["month", "mon", "mo", "mm", "monat", "mois", "mes", "mese", "maand"],
    &["day", "dd", "day of month", "tag", "jour", "día", "dia", "giorno", "dag"],
];

impl Column {
    /// Each row of its header in lower case, with single spaces for whatever parts the words.
    fn phrases(&self) -> impl Iterator<Item = String> {
        self.has_header.then_some(&self.name).into_iter().chain(&self.other_names).map(|name| {
            let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
            words.collect::<Vec<_>>().join(" ").to_lowercase()
        })
    }

    fn is_named(&self, names: &[&str]) -> bool {
        self.phrases().any(|phrase| names.contains(&&*phrase))
    }

    fn mentions(&self, words: &[&str]) -> bool {
        self.phrases().any(|phrase| phrase.split(' ').any(|word| words.contains(&word)))
    }

    /// `downtime start` is no duration, but `duration from start to end` is.
    pub(super) fn is_named_duration(&self) -> bool {
        self.phrases().any(|phrase| DURATIONS.iter().any(|part| phrase.contains(part)))
            && self.mentions(STARTS) == self.mentions(ENDS)
    }

    /// `time to repair` is no end.
    pub(super) fn is_named_end(&self) -> bool {
        let is_end =
            |phrase: &str| phrase.rsplit(' ').find(|word| *word != "time").is_some_and(|it| ENDS.contains(&it));
        self.phrases().any(|phrase| is_end(&phrase))
    }

    pub(super) fn is_named_clock(&self) -> bool {
        self.is_named(CLOCKS)
    }

    /// Whether the header is such as `time` or `from`.
    pub(crate) fn is_named_moment(&self) -> bool {
        self.is_named(TIMES) || self.is_named_clock() || self.mentions(STARTS) || self.is_named_end()
    }

    /// Counts from 0 for the year to 2 for the day.
    pub(super) fn named_date_part(&self) -> Option<usize> {
        DATE_PARTS.iter().position(|names| self.is_named(names))
    }
}
