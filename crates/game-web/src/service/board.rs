//! A diagram's board, as the page draws it.

use game_core::{Diagram, DiagramCell, Mark, Spot};
use serde_json::{Value, json};

pub fn of(diagram: &Diagram) -> Value {
    let layout = diagram.layout();
    let cell = |it: &DiagramCell| {
        json!({
            "x": it.x, "y": it.y, "symbol": it.symbol, "seat": it.seat,
            "mark": mark(it.mark), "under": it.under, "label": it.label,
        })
    };
    let wall = |&(gap, seat): &(Spot, Option<usize>)| json!({ "key": key(gap), "seat": seat });
    let hand = |&(seat, symbol, count): &(usize, char, usize)| json!({ "key": key(Spot::Hand(seat, symbol)), "seat": seat, "symbol": symbol, "count": count });
    json!({
        "style": format!("{:?}", diagram.style()),
        "cells": diagram.cells().iter().map(cell).collect::<Value>(),
        "lines": layout.lines(),
        "walls": layout.walls().iter().map(wall).collect::<Value>(),
        "hands": layout.hands().iter().map(hand).collect::<Value>(),
        "labels": layout.labels(),
    })
}

/// The page's name for a spot. A gap lies half way between two places.
fn key(spot: Spot) -> String {
    match spot {
        Spot::Place(x, y) => format!("{x},{y}"),
        Spot::Below(x, y) => format!("{x},{y}.5"),
        Spot::RightOf(x, y) => format!("{x}.5,{y}"),
        other => format!("{other:?}"),
    }
}

pub fn keys(clicks: Vec<(usize, usize)>) -> Value {
    clicks.into_iter().map(|it| key(it.into())).collect()
}

pub const fn mark(mark: Mark) -> Option<&'static str> {
    match mark {
        Mark::LastMove => Some("last"),
        Mark::Winning => Some("winning"),
        _ => None,
    }
}
