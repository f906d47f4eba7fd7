use crate::base::diagnostic::Diagnostic;
use crate::blocks::Check;
use crate::blocks::{BlockType, bystander};
use crate::declaration::{Attribute, Kind, Preset};
use crate::declaration::{Declaration, Group, Look, Role};
use crate::graph::Attributes;

const LOOK: Look = Look { size: [240, 160], lines: "M2 3H14V13H2Z M4.5 6H8 M4.5 9.7H11.5", dots: &[] };

const SHOWN: Kind = {
    use Role::*;
    Kind::Block(
        &[
            Population,
            State,
            Transition,
            Source,
            Line,
            Store,
            Server,
            Passage,
            Sink,
            Resource,
            Stock,
            Flow,
            Relay,
            Constant,
            Variable,
            Function,
            Accumulator,
            Observer,
            Instance,
        ],
        "the id of a block that holds, counts or records something",
    )
};

pub(crate) static TYPE: BlockType = BlockType {
    declaration: Declaration {
        short_name: Some("Tile"),
        summary: "A large figure, plot or slider beside the scene.",
        help: "It shows the estimate of a Result, Statistics or Tally, the plot of a Chart, the slider of a NumberInput, \
               or what any other block holds now. Without of, it counts the entities in the model. Its label is its title.",
        keywords: &["dashboard"],
        attributes: &[
            Attribute::new("of", SHOWN, Preset::None, "The block that it shows.").repaints(),
            Attribute::text("figure", Kind::Text, "", "One of that block's figures in the overview, such as wait.")
                .repaints(),
        ],
        ..Declaration::new("SceneTile", Group::Scene, Role::Scenery, LOOK)
    },
    check,
    build: bystander::build,
};

fn check(check: &mut Check) {
    super::check_level(check);
    let (figure, shown) = (check.block.text("figure"), check.block.named("of").next());
    let Some(shown) = shown.map(|block| &check.graph.blocks[block]).filter(|_| !figure.is_empty()) else { return };
    let keys: Vec<&str> = shown.declaration.figures.iter().map(|figure| figure.key()).collect();
    if !keys.contains(&&*figure) {
        let help = if keys.is_empty() { "remove figure".to_owned() } else { format!("it has {}", keys.join(", ")) };
        check.report("figure", Diagnostic::warning(format!("{} has no figure {figure}", shown.id)).help(help));
    }
}
