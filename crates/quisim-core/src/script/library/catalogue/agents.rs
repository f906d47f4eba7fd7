//! The functions of populations and of subscripts.

use crate::script::library::agents::AgentCall::{self, *};
use crate::script::library::agents::Among::*;
use crate::script::library::agents::Gist::*;
use crate::script::library::function::{Action, Function, Section, Subject, Text};

const fn value(name: Text, call: AgentCall, help: Text, example: Text) -> Function {
    Function::new(Section::Agents, name, None, Action::Agents(call), help, example)
}

const fn call(name: Text, parameters: Text, call: AgentCall, help: Text, example: Text) -> Function {
    Function::new(Section::Agents, name, Some(parameters), Action::Agents(call), help, example)
}

const fn around(name: Text, parameters: Text, call: AgentCall, help: Text, example: Text) -> Function {
    Function::new(Section::Neighbours, name, Some(parameters), Action::Agents(call), help, example)
}

pub(super) static AGENTS: &[Function] = &[
    value("self", Oneself, "The agent that runs the code.", "self.state"),
    value("parent", Parent, "In init: the agent that called SPAWN, or else undefined.", "ALIVE(parent)"),
    value("payload", Payload, "In a Transition with a message: what was sent with that.", "payload ?? 0"),
    call(
        "COUNT",
        "pop, [state], [attr], [value]",
        Census(Count),
        "How many agents are alive: all, those in a State, or those whose property has a value.",
        r#"COUNT("people", "sick")"#,
    )
    .of(Subject::Population),
    call(
        "SUM",
        "pop, attr, [state]",
        Census(Sum),
        "The sum of a property over a population. true counts as 1.",
        r#"SUM("people", "age")"#,
    )
    .of(Subject::Population),
    call("MEAN", "pop, attr, [state]", Census(Mean), "Its mean; 0 without agents.", r#"MEAN("people", "age", "sick")"#)
        .of(Subject::Population),
    call(
        "AGENT",
        "pop, index",
        Agent,
        "A reference to the agent with this index, whose properties follow a dot.",
        r#"AGENT("people", 0).index"#,
    )
    .of(Subject::Population),
    call("ALIVE", "x", Alive, "Whether x is a living agent.", r#"ALIVE(AGENT("people", 7))"#),
    call(
        "DISTANCE",
        "a, b",
        Distance,
        "Between two agents, the shortest way round. b may be [x, y].",
        r#"DISTANCE(self, [0, 0])"#,
    ),
    call("PICK", "array", Pick, "A random item, or undefined if there is none.", r#"PICK([1, 2, 5])"#),
    call(
        "SEND",
        "to, name, [payload]",
        Send,
        "A message to an agent, to an array of them, or to all of a Population. A Function's code may send too.",
        r#"SEND("people", "alarm", 3)"#,
    )
    .of(Subject::Population),
    call(
        "SPAWN",
        "pop",
        Spawn,
        "A birth, at self's place if the Space is shared. It gives a reference; the agent is alive, and runs init, once the code has ended.",
        r#"SPAWN("people")"#,
    )
    .of(Subject::Population),
    call("REMOVE", "agent", Remove, "Removes an agent when the code ends.", r#"REMOVE(self)"#),
    call("FORWARD", "distance", Forward, "Moves self along its heading.", r#"FORWARD(2)"#),
    call("JUMP", "", Jump, "Moves self to a random point, or to a random empty cell if there is one.", r#"JUMP()"#),
    call(
        "LINK",
        "agent",
        Link,
        "Links self to another of its Population: both ways, unless that is directed.",
        r#"LINK(AGENT("people", 0))"#,
    ),
    call("UNLINK", "agent", Unlink, "Takes such a link away.", r#"UNLINK(AGENT("people", 0))"#),
];

pub(super) static NEIGHBOURS: &[Function] = &[
    around(
        "NEAR",
        "pop, r, [state]",
        Gather(Near, Count),
        "How many are at most r away.",
        r#"NEAR("people", 3, "sick")"#,
    )
    .of(Subject::Population),
    around(
        "WITHIN",
        "pop, r, [state]",
        Gather(Near, List),
        "Those that NEAR counts, as an array in the order of their indexes.",
        r#"WITHIN("people", 3).length"#,
    )
    .of(Subject::Population),
    around(
        "NEAR_SUM",
        "pop, attr, r, [state]",
        Gather(Near, Sum),
        "The sum of a property over those that NEAR counts.",
        r#"NEAR_SUM("people", "age", 3)"#,
    )
    .of(Subject::Population),
    around(
        "NEAR_MEAN",
        "pop, attr, r, [state]",
        Gather(Near, Mean),
        "Their mean; 0 if there are none.",
        r#"NEAR_MEAN("people", "dx", 3)"#,
    )
    .of(Subject::Population),
    around(
        "NEAR_MIN",
        "pop, attr, r, [state]",
        Gather(Near, Min),
        "Their least; NaN if there are none.",
        r#"NEAR_MIN("people", "age", 3)"#,
    )
    .of(Subject::Population),
    around(
        "NEAR_MAX",
        "pop, attr, r, [state]",
        Gather(Near, Max),
        "Their greatest; NaN if there are none.",
        r#"NEAR_MAX("people", "age", 3)"#,
    )
    .of(Subject::Population),
    around(
        "NEAR_HEADING",
        "pop, r, [state]",
        Gather(Near, Heading),
        "The direction in which they head, taken together; NaN if there are none.",
        r#"NEAR_HEADING("people", 3)"#,
    )
    .of(Subject::Population),
    around(
        "NEAREST",
        "pop, [state]",
        Nearest,
        "How far the nearest is; Infinity if there is none.",
        r#"NEAREST("people", "sick")"#,
    )
    .of(Subject::Population),
    around(
        "KNN_SUM",
        "pop, attr, k, [state]",
        Gather(NearestFew, Sum),
        "The sum of a property over the k nearest. At equal distances the lower index wins.",
        r#"KNN_SUM("people", "age", 5)"#,
    )
    .of(Subject::Population),
    around(
        "KNN_MEAN",
        "pop, attr, k, [state]",
        Gather(NearestFew, Mean),
        "Their mean; 0 if there are none.",
        r#"KNN_MEAN("people", "age", 5)"#,
    )
    .of(Subject::Population),
    around(
        "NEIGHBOURS",
        "pop, [state]",
        Gather(Neighbours, Count),
        "How many are in the cells around self's own, as far as the Space's radius reaches.",
        r#"NEIGHBOURS("people", self.state)"#,
    )
    .of(Subject::Population),
    around(
        "NEIGHBOUR_SUM",
        "pop, attr, [state]",
        Gather(Neighbours, Sum),
        "The sum of a property over those.",
        r#"NEIGHBOUR_SUM("people", "age")"#,
    )
    .of(Subject::Population),
    around(
        "NEIGHBOUR_MEAN",
        "pop, attr, [state]",
        Gather(Neighbours, Mean),
        "Their mean; 0 if there are none.",
        r#"NEIGHBOUR_MEAN("people", "age")"#,
    )
    .of(Subject::Population),
    around(
        "CELL_COUNT",
        "pop, [dx], [dy]",
        CellCount,
        "How many are in self's cell, self included, or in one that far from it. Beyond the edge it is 0.",
        r#"CELL_COUNT("people", 1, 0)"#,
    )
    .of(Subject::Population),
    around("PATCH", "attr, [dx], [dy]", Patch, "An attribute of such a cell; 0 beyond the edge.", r#"PATCH("rent")"#),
    around(
        "LINKED",
        "pop, [state]",
        Gather(Linked, Count),
        "How many self is linked to. pop is self's own Population.",
        r#"LINKED("people", "sick")"#,
    )
    .of(Subject::Population),
    around(
        "LINKS",
        "[state]",
        Gather(Linked, List),
        "Those, as an array in the order of their indexes.",
        r#"LINKS().length"#,
    ),
    around("LINK_SUM", "attr, [state]", Gather(Linked, Sum), "The sum of a property over them.", r#"LINK_SUM("age")"#),
    around(
        "LINK_MEAN",
        "attr, [state]",
        Gather(Linked, Mean),
        "Their mean; 0 if there are none.",
        r#"LINK_MEAN("age", "sick")"#,
    ),
    around("IS_LINKED", "agent", IsLinked, "Whether self has a link to it.", r#"IS_LINKED(AGENT("people", 0))"#),
];

pub(super) static SUBSCRIPTS: &[Function] = &[
    Function::new(
        Section::Subscripts,
        "INDEX",
        Some("dimension"),
        Action::Index,
        "The position of this copy's element, from 1.",
        r#"SUM(INDEX("Region*"))"#,
    ),
    Function::new(
        Section::Subscripts,
        "ELEMENT",
        Some("dimension"),
        Action::Element,
        "The element's name.",
        r#"SUM(ELEMENT("Region*") == "north")"#,
    ),
];
