//! Text notation and diagrams for Kalah.

use game_core::{
    BoardStyle, Diagram, Dialect, Game, Layout, Notation, ParseError, Player, PositionError,
    play_moves,
};

use super::{Kalah, PITS, SIDE, SOWINGS};
use crate::text;

/// The diagram cell of a player's pit, or of their store if `hole == PITS`.
const fn cell_of(player: Player, hole: usize) -> (usize, usize) {
    match player {
        Player::First => (1 + hole, 1),
        Player::Second => (PITS - hole, 0),
    }
}

/// The holes in the order of play, and the player to move.
fn holes_of_diagram(text: &str) -> Result<(Vec<u8>, Player), ParseError> {
    let board = text.split("Score:").next().unwrap_or_default();
    let holes = board
        .split(['(', '['])
        .skip(1)
        .map(|rest| text::leading_number(text, rest));
    let mut holes = holes.collect::<Result<Vec<_>, _>>()?;
    if holes.len() == 2 * SIDE {
        holes[..SIDE].reverse();
        holes.rotate_left(SIDE);
    }
    Ok((holes, text::captioned_turn(text)?))
}

impl Notation for Kalah {
    fn move_text(&self, &pit: &usize) -> String {
        (pit as u128 + 1).to_string()
    }

    fn parse_move(&self, text: &str) -> Result<usize, ParseError> {
        let pit = text
            .trim()
            .parse::<usize>()
            .ok()
            .and_then(|pit| pit.checked_sub(1));
        pit.ok_or_else(|| ParseError::expected("a pit from 1 to 6", text.trim()))
    }

    fn diagram(&self, _: Option<&usize>) -> Diagram {
        let store = |player| format!("[{:2}]", self.store(player));
        let mut diagram = Diagram::new()
            .text("       6   5   4   3   2   1    second\n")
            .piece(store(Player::Second), Player::Second)
            .text(' ');
        for seeds in self.pits(Player::Second).iter().rev() {
            diagram = diagram.piece(format_args!("({seeds:2})"), Player::Second);
        }
        diagram = diagram.text("\n     ");
        for seeds in self.pits(Player::First) {
            diagram = diagram.piece(format_args!("({seeds:2})"), Player::First);
        }
        // At the end, the seeds that are left count too. The page shows them in the stores.
        let is_over = self.outcome().is_some();
        let mut board = Layout::new().with_style(BoardStyle::Pits);
        let [first, second] = [Player::First, Player::Second].map(|player| {
            let mut score = self.store(player);
            for (pit, &seeds) in self.pits(player).iter().enumerate() {
                let swept = if is_over { seeds } else { 0 };
                score += swept;
                let at = cell_of(player, pit);
                board.piece(at, seeds - swept, player).label(at, pit + 1);
            }
            board.piece(cell_of(player, PITS), score, player);
            score
        });
        diagram
            .with_layout(board)
            .with_scores([first.into(), second.into()])
            .text(' ')
            .piece(store(Player::First), Player::First)
            .text("\nfirst  1   2   3   4   5   6\n")
            .text(format_args!(
                "Score: first (X) {first}, second (O) {second}. "
            ))
            .text(text::turn_caption(self))
    }

    fn position_text(&self) -> Option<String> {
        Some(text::write(&self.holes(), self.turn))
    }

    fn parse_position(&self, text: &str, _: Dialect) -> Result<Self, ParseError> {
        let drawn = text.contains("Score:").then(|| holes_of_diagram(text));
        let Some(parsed) = drawn.or_else(|| text::counts_and_turn(text)) else {
            return play_moves(self, text);
        };
        let (holes, turn) = parsed?;
        let wrong_size = |holes: Vec<u8>| PositionError::Size {
            unit: "numbers",
            expected: 2 * SIDE,
            found: holes.len(),
        };
        let holes = holes.try_into().map_err(wrong_size)?;
        Ok(Self::from_holes(holes, turn)?)
    }

    fn clicks(&self, &pit: &usize) -> Vec<(usize, usize)> {
        vec![cell_of(self.turn, pit)]
    }

    fn move_note(&self, &pit: &usize) -> Option<String> {
        let ([own, _], _) = self.sow(pit);
        let sown = SOWINGS[pit][usize::from(self.pits(self.turn)[pit])].added[0];
        let captured = (own >> (8 * PITS)) - ((self.word(0) + sown) >> (8 * PITS));
        (captured > 0).then(|| format!("captures {captured} seeds"))
    }

    fn rules_text(&self) -> Option<String> {
        Some(
            "Sow the seeds of one of your pits anticlockwise, one in each pit and in your own \
             store. End in your store to go again. End in an empty pit of yours to capture that \
             seed and any opposite. When one side is empty, each player keeps the seeds on \
             theirs, and the most seeds win."
                .into(),
        )
    }
}
