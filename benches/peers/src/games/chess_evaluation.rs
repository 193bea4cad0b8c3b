//! The evaluation that every chess player here shares: material and piece-square tables.

use cozy_chess::{Board, Color, Piece};

/// The phase at the start. A minor piece counts 1, a rook 2 and a queen 4.
const OPENING: i32 = 24;
const PHASE: [i32; 6] = [0, 1, 1, 2, 4, 0];

/// For each piece and square, as White sees it: the worth in the middlegame and in the endgame.
static TABLES: [[[i16; 2]; 64]; 6] = {
    let mut tables = [[[0; 2]; 64]; 6];
    let mut at = 0;
    while at < 6 * 64 {
        let square = at % 64;
        tables[at / 64][square] = worth(Piece::ALL[at / 64], square as i16 % 8, square as i16 / 8);
        at += 1;
    }
    tables
};

/// From 0 at the edge to 3 in the centre.
const fn inwardness(line: i16) -> i16 {
    if line < 4 { line } else { 7 - line }
}

const fn worth(piece: Piece, file: i16, rank: i16) -> [i16; 2] {
    const CASTLED: [i16; 8] = [15, 25, 15, -5, 0, -5, 30, 15];
    let centre = inwardness(file) + inwardness(rank);
    let advance = rank - 1;
    match piece {
        Piece::Pawn => [
            90 + advance * (3 * inwardness(file) - 1) + advance * advance,
            100 + 4 * advance * advance,
        ],
        Piece::Knight => [285 + 10 * centre, 275 + 8 * centre],
        Piece::Bishop => [315 + 5 * centre - 10 * (rank == 0) as i16, 310 + 4 * centre],
        Piece::Rook => [480 + 3 * inwardness(file) + 20 * (rank == 6) as i16, 530],
        Piece::Queen => [920 + centre, 930 + 5 * centre],
        Piece::King => [CASTLED[file as usize] - 20 * rank, 12 * centre],
    }
}

/// Centipawns for the player to move, tapered from the middlegame to the endgame.
pub fn evaluate(board: &Board) -> i32 {
    let mut middlegame = 0;
    let mut endgame = 0;
    let mut phase = 0;
    for color in Color::ALL {
        let sign = if color == board.side_to_move() { 1 } else { -1 };
        for piece in Piece::ALL {
            for square in board.colored_pieces(color, piece) {
                let [early, late] = TABLES[piece as usize][square.relative_to(color) as usize];
                middlegame += sign * i32::from(early);
                endgame += sign * i32::from(late);
                phase += PHASE[piece as usize];
            }
        }
    }
    let phase = phase.min(OPENING);
    (middlegame * phase + endgame * (OPENING - phase)) / OPENING
}
