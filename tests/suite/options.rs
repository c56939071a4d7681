//! Options that need no script, and what they may reveal.

use turnwright::engine::Match;

use crate::support::{Playing, assert_says, problems, script, start};

fn grid(options: &str) -> Match {
    let lua = format!(
        "tw.game({{ order = 'seats', map = {{ width = 3, height = 2 }}, rounds = 9, pieces = {{
            {{ kind = 'stone', at = '1,0' }}, {{ kind = 'stone', at = '1,1' }},
            {{ kind = 'stone', at = '0,0' }}, {{ kind = 'stone', at = '2,0' }},
        }} }})
        tw.piece('stone')
        tw.command('push', {{ target = 'number', options = '{options}', apply = function() end }})"
    );
    start(&script(&[], &lua), None, 0)
}

#[test]
fn columns_and_rows_are_offered_while_they_have_an_empty_cell() {
    assert_eq!(grid("columns").legal(), ["push 0", "push 2"]);
    assert_eq!(grid("rows").legal(), ["push 1"]);
    assert_says(&grid("columns").rejection("push 1"), &["they are 0, 2"]);
}

/// Each seat has one card in its hand, and the deck has one face up and one face down.
const CARDS: &str = "tw.game({ order = 'seats', rounds = 9, setup = function(game)
        game:spawn('ace', 1, 'hand')
        game:spawn('ace', 2, 'hand')
        game:spawn('ace', nil, 'deck')
        game:spawn('ace', nil, { pile = 'deck', face_up = true })
    end })
    tw.card('ace')
    tw.pile('hand', { per_seat = true, visible = 'owner' })
    tw.pile('deck', { visible = 'none' })
    tw.command('lay', { target = 'piece', options = { pile = 'hand' }, apply = function() end })
    tw.command('draw', { target = 'piece', options = { pile = 'deck' }, apply = function() end })";

#[test]
fn a_pile_offers_the_seats_own_cards_and_none_that_it_cannot_see() {
    let mut game = start(&script(&[], CARDS), None, 0);
    assert_eq!(game.legal(), ["lay a1", "draw n2"]);
    let refusal = game.rejection("draw a1");
    assert!(refusal.contains("they are n2") && !refusal.contains("n1"), "{refusal}");
    game.give("lay a1");
    assert_eq!(game.legal(), ["lay b1", "draw n2"]);
}

#[test]
fn a_misspelt_source_of_options_is_named() {
    assert_says(&problems(&script(&[], &CARDS.replace("pile = 'hand'", "pile = 'hnad'"))), &["no pile", "`hand`"]);
    let lua = format!("{CARDS} tw.command('push', {{ target = 'number', options = 'colums', apply = print }})");
    assert_says(&problems(&script(&[], &lua)), &["columns"]);
}

#[test]
fn a_step_that_is_listed_twice_is_offered_once_for_either_reason() {
    let lua = "tw.game({ order = 'seats', map = { width = 2, height = 2 }, rounds = 9, pieces = {
            { kind = 'pawn', seat = 1, at = '0,0' }, { kind = 'pawn', seat = 2, at = '1,1' },
        } })
        tw.piece('pawn')
        local steps = { { 1, 1, 'empty' }, { 0, 1 }, { 0, 1, 'empty' }, { 1, 1, 'enemy' } }
        tw.command('go', { args = { { type = 'cell', options = 'own' }, { type = 'cell', steps = steps } }, apply = print })";
    assert_eq!(start(&script(&[], lua), None, 0).legal(), ["go 0,0 1,1", "go 0,0 0,1"]);
}
