//! Turning pieces, in a game that has `facing`.

use crate::board::{Cell, Facing, Side};
use crate::engine::{Match, Piece, placing};
use crate::rules::{Diagnostic, Fault, PieceId, Value};

impl Match {
    /// The way that a piece looks; none off the board, or in a game with no facing.
    pub fn facing(&self, id: PieceId) -> Option<Facing> {
        let piece = self.piece(id);
        let cell = piece.cell().filter(|_| self.rules.game.facing)?;
        Some(piece.facing.unwrap_or_else(|| self.board().facing_inward(cell)))
    }
}

/// On which side of a piece a cell lies.
pub fn side(game: &Match, cell: Cell, of: PieceId) -> Result<Side, Fault> {
    check_enabled(game)?;
    let off_board = || Diagnostic::new(format!("{} is not on the board", game.title(of)));
    let (own, facing) = game.piece(of).cell().zip(game.facing(of)).ok_or_else(off_board)?;
    Ok(game.board().side(own, facing, cell))
}

/// Turns a piece to a cell, to a piece, or the way that a text names.
pub fn turn(game: &mut Match, id: PieceId, toward: &Value) -> Result<(), Fault> {
    let (piece, board) = (game.piece(id), game.board());
    let Some(own) = piece.cell().filter(|_| piece.alive()) else { return Ok(()) };
    let facing = match toward {
        &Value::Cell(cell) => board.facing_toward(own, cell),
        &Value::Piece(other) => game.piece(other).cell().and_then(|cell| board.facing_toward(own, cell)),
        Value::Text(name) => Some(board.parse_facing(name).map_err(Diagnostic::new)?),
        _ => None,
    };
    if facing.is_some() && facing != piece.facing {
        placing::rewrite(game, id, Piece { facing, ..piece });
    }
    Ok(())
}

/// How a piece looks once it has come to a cell, by a step from `by_way_of` or else by other means.
#[inline]
pub fn on_arrival(game: &Match, piece: &Piece, by_way_of: Option<Cell>, cell: Cell) -> Option<Facing> {
    if !game.rules.game.facing {
        return None;
    }
    // On a graph a facing names a neighbour, which another cell does not have.
    let kept = piece.facing.filter(|facing| matches!(facing, Facing::Direction(_)));
    let stepped = by_way_of.and_then(|from| game.board().facing_after_step(from, cell));
    stepped.or(kept).or_else(|| Some(game.board().facing_inward(cell)))
}

pub fn check_enabled(game: &Match) -> Result<(), Fault> {
    let off = || Diagnostic::new("pieces have no facing in this game").help("give the game `facing = true`".to_owned());
    game.rules.game.facing.then_some(()).ok_or_else(off)
}
