//! A position that is written in any format reads back, and no text makes a format panic.

use std::sync::LazyLock;

use board_game_ai::game_core::general::{GeneralGame, GeneralNotation, Turn};
use board_game_ai::solvers::general::random_move;
use game_cli::Menu;
use game_formats::{FORMATS, Options, Rows};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use serde_json::json;

static MENU: LazyLock<Menu> = LazyLock::new(every_game::menu);

/// A random game, and its last position.
struct Sample {
    moves: Vec<String>,
    /// Each is 0 if it is empty, or else its player from 1.
    rows: Vec<Vec<usize>>,
    mover: usize,
    text: String,
}

/// Each record's position, as the game writes it, or its fault.
fn read(game: &str, text: &str, options: Options) -> Vec<String> {
    let mut bytes = text.as_bytes();
    let mut rows = Rows::new(
        &mut bytes,
        MENU.pick(Some(game), None, None).unwrap(),
        options,
    );
    let rows = std::iter::from_fn(|| rows.read().ok()?);
    rows.map(|row| {
        row.position.map_or_else(
            |it| it.to_string(),
            |it| it.position_text().unwrap_or_default(),
        )
    })
    .collect()
}

fn sample(game: &str, rng: &mut Pcg64Mcg) -> Sample {
    let mut position = MENU.pick(Some(game), None, None).unwrap().start.clone();
    let mut moves = Vec::new();
    for _ in 0..rng.random_range(2..60) {
        let swap = position.moves().find(|it| position.move_text(it) == "swap");
        let mv = swap
            .filter(|_| rng.random())
            .or(random_move(&position, rng.random()).unwrap())
            .unwrap();
        if position.after(mv.clone()).turn() == Turn::Over {
            break;
        }
        moves.push(position.move_text(&mv));
        position.play(mv);
    }
    let diagram = position.diagram(None);
    let row = |row: &[board_game_ai::game_core::DiagramCell]| {
        row.iter()
            .map(|it| it.seat.map_or(0, |it| it + 1))
            .collect()
    };
    Sample {
        moves,
        rows: diagram
            .cells()
            .chunk_by(|a, b| a.y == b.y)
            .map(row)
            .collect(),
        mover: usize::from(position.turn() == Turn::Player(1)),
        text: position.position_text().unwrap(),
    }
}

impl Sample {
    /// Each row, with these `symbols` for nobody and the players.
    fn drawn(&self, symbols: [&str; 3], between: &str) -> Vec<String> {
        let row = |row: &Vec<usize>| {
            row.iter()
                .map(|&it| symbols[it])
                .collect::<Vec<_>>()
                .join(between)
        };
        self.rows.iter().map(row).collect()
    }

    /// Each move by `write`, which also gets its colour.
    fn played(&self, colours: [char; 2], write: impl Fn(char, &str) -> String) -> String {
        self.moves
            .iter()
            .zip(colours.repeat(self.moves.len()))
            .map(|(mv, it)| write(it, mv))
            .collect()
    }

    fn for_any_game(&self, game: &str) -> Vec<String> {
        let (mark, name) = (self.mover + 1, ["X", "O"][self.mover]);
        let cells = self.rows.concat();
        let header: Vec<_> = (0..cells.len()).map(|it| format!("cell_{it}")).collect();
        let numbered: Vec<_> = (1..)
            .zip(self.moves.chunks(2))
            .map(|(it, pair)| format!("{it}. {}\n", pair.join(" ")))
            .collect();
        let numpy = |symbols| {
            format!(
                "[[{}]]\n{name} to move",
                self.drawn(symbols, " ").join("]\n [")
            )
        };
        let agent = |seat| json!({"observation": {"board": cells, "mark": seat + 1}, "status": (["INACTIVE", "ACTIVE"][usize::from(seat == self.mover)])});
        vec![
            format!(
                "[Event \"A\"]\n[Date \"1\"]\n[Date \"2\"]\n\n{}*",
                numbered.concat()
            ),
            format!(
                "https://example.org/#game={game}&moves={},9&at={}",
                self.moves.join(","),
                self.moves.len()
            ),
            format!("{:#}", json!([{"moves": self.moves}])),
            json!([self.moves.join(" ")]).to_string(),
            json!({"observation": {"board": self.rows, "mark": mark}}).to_string(),
            format!("{:#}", json!({"steps": [[], [agent(0), agent(1)]]})),
            format!(
                ",{},player,best_move\n7,{},{name},1",
                header.join(","),
                self.drawn(["0", "1", "-1"], ",").join(",")
            ),
            format!(
                "turn\t{}\n{name}\t{}",
                header.join("\t"),
                self.drawn(["", "x", "o"], "\t").join("\t")
            ),
            numpy(["-0.", " 1.", "-1."]),
            numpy(["' '", "'X'", "'O'"]),
            format!(
                "board = [\n    [{}],\n]\n{name} to move",
                self.drawn(["0", "1", "2"], ", ").join("],\n    [")
            ),
        ]
    }

    /// With row 1 at the bottom.
    fn labelled(&self, symbols: [&str; 3], names: [&str; 2]) -> String {
        let rows = self.drawn(symbols, " ").into_iter().enumerate().rev();
        let rows: Vec<_> = rows.map(|(y, row)| format!("{} {row}\n", y + 1)).collect();
        format!("{}{} to move", rows.concat(), names[self.mover])
    }

    fn fen(&self, symbols: [&str; 3], movers: [char; 2]) -> String {
        let mut ranks = self.drawn(symbols, "");
        ranks.reverse();
        let counted = (1..=8).rev().fold(ranks.join("/"), |text, run| {
            text.replace(&".".repeat(run), &run.to_string())
        });
        format!("{counted} {} - - 0 1", movers[self.mover])
    }

    fn for_othello(&self) -> Vec<String> {
        let edax = |(y, row): (usize, String)| {
            let note = [
                ["* to move", "O to move"][self.mover],
                "*: discs = 9    moves =  2",
            ]
            .get(y.wrapping_sub(2))
            .copied();
            format!("{y} {row} {y} {}\n", note.unwrap_or_default())
        };
        let edax: String = (1..)
            .zip(self.drawn(["-", "*", "O"], " "))
            .map(edax)
            .collect();
        let start = format!("{0} {0} {0} ---O*--- ---*O--- {0} {0} {0}", "--------");
        let moves = self.played(['B', 'W'], |it, mv| {
            format!("{it}[{}//0.5]", mv.replace("pass", "PA"))
        });
        vec![
            format!("  A B C D E F G H\n{edax}  A B C D E F G H"),
            format!("1 (;GM[Othello]TY[8]BO[8 {start} *]{moves};)"),
            format!(
                "{} {}; +2; % a note",
                self.drawn(["-", "X", "O"], "").concat(),
                ["X", "O"][self.mover]
            ),
            format!("[FEN \"{}\"]\n", self.fen([".", "p", "P"], ['b', 'w'])),
            self.labelled([".", "b", "w"], ["Black", "White"]),
        ]
    }

    fn for_breakthrough(&self) -> Vec<String> {
        vec![
            self.fen([".", "P", "p"], ['w', 'b']),
            self.labelled([".", "X", "O"], ["X", "O"]),
            self.labelled([".", "w", "b"], ["White", "Black"]),
            self.played(['-', 'x'], |it, mv| {
                format!("{}{it}{} ", &mv[..2], &mv[2..])
            }),
        ]
    }

    fn for_hex(&self) -> Vec<String> {
        let in_letters = |mv: &str| {
            mv[1..].parse().map_or(mv.into(), |row: u8| {
                format!("{}{}", &mv[..1], char::from(b'`' + row))
            })
        };
        let stones = |player| {
            let cells = (0..81).filter(|it| self.rows[it / 9][it % 9] == player);
            let points: Vec<_> = cells
                .map(|it| {
                    format!(
                        "[{}]",
                        board_game_ai::game_core::Grid::cell_name(it % 9, it / 9)
                    )
                })
                .collect();
            points.first().map_or(String::new(), |_| {
                format!("A{}{}", ["B", "W"][player - 1], points.concat())
            })
        };
        let hex_gui = self.played(['B', 'W'], |it, mv| {
            format!(
                "\n;{it}[{}]C[a (note\\]]",
                mv.replace("swap", "swap-pieces")
            )
        });
        vec![
            format!("(;FF[4]GM[11]SZ[9]({hex_gui};W[resign])\n(;B[a1]))"),
            format!(
                "(;FF[4]EV[hex.ch.1]SZ[9]{})",
                self.played(['W', 'B'], |it, mv| format!(";{it}[{}]", in_letters(mv)))
            ),
            format!(
                "(;GM[11]SZ[9];{}{}PL[{}])",
                stones(1),
                stones(2),
                ["B", "W"][self.mover]
            ),
        ]
    }

    fn in_each_format(&self, game: &str) -> Vec<String> {
        let own = match game {
            "othello" => self.for_othello(),
            "breakthrough" => self.for_breakthrough(),
            "hex-swap" => self.for_hex(),
            _ => Vec::new(),
        };
        [self.for_any_game(game), own].concat()
    }
}

const GAMES: [&str; 5] = [
    "connect4",
    "tictactoe",
    "othello",
    "breakthrough",
    "hex-swap",
];

#[test]
fn a_position_reads_back_from_each_format() {
    let rng = &mut Pcg64Mcg::seed_from_u64(0);
    for game in GAMES.repeat(20) {
        let sample = sample(game, rng);
        for text in sample.in_each_format(game) {
            assert_eq!(
                read(game, &text, Options::default()),
                [&sample.text[..]],
                "\n{text}"
            );
        }
    }
}

#[test]
fn no_damage_to_a_record_makes_a_format_panic() {
    let rng = &mut Pcg64Mcg::seed_from_u64(0);
    let scraps = [
        "",
        "é",
        "\n",
        "\n\n",
        " ",
        "0",
        "-1",
        "99999999999999999999",
        "[",
        "]",
        "(;",
        ")",
        "\"",
        "'",
        ",",
        "/",
        ":",
        "\\",
        "|",
        "{",
    ];
    for game in GAMES.repeat(4) {
        for text in (0..6)
            .flat_map(|_| sample(game, rng).in_each_format(game))
            .collect::<Vec<_>>()
        {
            let mut parts: Vec<_> = text.split_inclusive(|_| true).collect();
            for _ in 0..rng.random_range(1..4) {
                let place = rng.random_range(0..parts.len());
                parts[place] = scraps.choose(rng).unwrap();
            }
            let other = ["nim", "kalah", "pig", "rolit", "dots-and-boxes"]
                .choose(rng)
                .unwrap();
            for (game, format) in [(game, None), (game, FORMATS.choose(rng)), (other, None)] {
                let options = Options {
                    format,
                    ..Options::default()
                };
                assert!(read(game, &parts.concat(), options).len() <= parts.len());
            }
        }
    }
}
