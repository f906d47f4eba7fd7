//! What the figures rest on: the part of the runs that counts, and the units of the intervals.

use super::outcome::{EditionResult, Outcome};
use super::view::View;
use crate::base::value::rounded;

impl Outcome {
    /// Sentences on the warm-up and on pooled values.
    #[doc(hidden)]
    pub fn basis(&self) -> Vec<String> {
        let all: Vec<Vec<String>> = self.editions.iter().map(EditionResult::basis).collect();
        let mut sentences = Vec::new();
        for (edition, own) in all.iter().enumerate() {
            for sentence in own {
                match all.iter().all(|other| other.contains(sentence)) {
                    true if edition > 0 => {}
                    true => sentences.push(sentence.clone()),
                    false => sentences.push(format!("Edition {edition}. {sentence}")),
                }
            }
        }
        sentences
    }
}

impl EditionResult {
    fn basis(&self) -> Vec<String> {
        let mut sentences = Vec::from_iter(self.cut.sentence(self.finding.as_ref()));
        for (id, view) in self.blocks.iter().filter_map(|block| Some((&block.id, block.view.as_ref()?))) {
            if let View::Statistics(view) = view {
                if view.settings.has_own_warmup && self.cut.time > 0.0 {
                    sentences.push(format!("{id} goes by its own warm-up of {} instead.", rounded(view.warmup)));
                }
                let scaled = |period| format!("The counts of {id} are scaled to a duration of {}.", rounded(period));
                sentences.extend(view.scaled_to().map(scaled));
            }
            let estimates = view.estimates().into_iter().enumerate();
            sentences
                .extend(estimates.filter_map(|(input, (_, it))| Some(format!("{id}[{input}] {}.", it.pooling()?))));
        }
        sentences
    }
}
