//! Games of `gems` that another engine recorded replay turn for turn.

use serde::Deserialize;
use turnwright::engine::{Holder, Match, Phase, PileRef, Setup};
use turnwright::mods::{Pack, Selection};
use turnwright::rules::{PieceId, Seat, Value};

use crate::support;

const TOKENS: [&str; 6] = ["white", "blue", "green", "red", "black", "gold"];

type Tokens = [i64; 6];

#[derive(Deserialize)]
struct Recording {
    players: usize,
    decks: [Vec<i64>; 3],
    nobles: Vec<i64>,
    turns: Vec<Turn>,
    result: Standing,
}

#[derive(Deserialize)]
struct Turn {
    player: u8,
    #[serde(flatten)]
    action: Action,
    pay: Option<Tokens>,
    #[serde(default, rename = "return")]
    returned: Tokens,
    noble: Option<i64>,
    tokens_after: Tokens,
    points_after: i64,
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
enum Action {
    TakeTokens { take: Tokens },
    ReserveMarket { level: i64, slot: i64 },
    BuyMarket { level: i64, slot: i64 },
    ReserveDeck { level: i64 },
    BuyReserved { slot: usize },
    Pass,
}

#[derive(Deserialize)]
struct Standing {
    scores: Vec<i64>,
    winners: Vec<usize>,
}

#[test]
#[ignore = "needs the corpus"]
fn recorded_games_replay() {
    let pack = Pack::gather(&Selection::of("gems")).unwrap();
    for path in support::files("gems", &[".json"]) {
        let recording: Recording = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
        let mut table = Table::deal(&pack, &recording);
        for (index, turn) in recording.turns.iter().enumerate() {
            table.place = format!("{}, turn {index}", path.display());
            table.replay(turn);
        }
        let outcome = table.game.outcome().unwrap_or_else(|| panic!("{}: the match goes on", table.place));
        let winners: Vec<_> = outcome.winners.iter().map(Seat::index).collect();
        let scores: Vec<_> = table.game.seats().map(|seat| table.number(Holder::Seat(seat), "score")).collect();
        assert_eq!((winners, scores), (recording.result.winners, recording.result.scores), "{}", table.place);
    }
}

struct Table {
    game: Match,
    /// The file and turn, for failures.
    place: String,
}

impl Table {
    fn deal(pack: &Pack, recording: &Recording) -> Self {
        let loaded = pack.load().unwrap();
        let orders = recording.decks.iter().chain([&recording.nobles]);
        let orders = orders.map(|ids| ids.iter().copied().map(Value::Int).collect::<Value>());
        let setup = Setup {
            minds: vec![None; recording.players],
            options: Value::map(["deck_1", "deck_2", "deck_3", "nobles"].map(Value::from).into_iter().zip(orders)),
            ..Setup::new(&loaded.rules, loaded.rules.game.scenario, 0)
        };
        Self { game: loaded.start(setup).unwrap(), place: String::new() }
    }

    fn replay(&mut self, turn: &Turn) {
        let seat = Seat(turn.player + 1);
        assert_eq!(self.game.deciding(), Some(seat), "{}", self.place);
        let command = match turn.action {
            Action::TakeTokens { take } => format!("take {}", one_by_one(take).collect::<Vec<_>>().join("+")),
            Action::ReserveMarket { level, slot } => format!("reserve {}", self.market_card(level, slot)),
            Action::BuyMarket { level, slot } => format!("buy {}", self.market_card(level, slot)),
            Action::ReserveDeck { level } => format!("reserve_top {level}"),
            Action::BuyReserved { slot } => format!("buy {}", self.pile("reserve", Some(seat))[slot]),
            Action::Pass => "pass".into(),
        };
        let card = command.strip_prefix("buy ").and_then(PieceId::parse);
        let swaps = card.zip(turn.pay).map(|(card, pay)| self.colours_spared(seat, card, pay));
        self.give(&command);
        one_by_one(swaps.unwrap_or_default()).for_each(|colour| self.give(&format!("gold {colour}")));
        if self.allows("pay") {
            self.give("pay");
        }
        one_by_one(turn.returned).for_each(|token| self.give(&format!("return {token}")));
        if let Some(noble) = turn.noble {
            self.receive(seat, noble);
        }
        let tokens = TOKENS.map(|token| self.number(Holder::Seat(seat), token));
        let points = self.number(Holder::Seat(seat), "score");
        assert_eq!((tokens, points), (turn.tokens_after, turn.points_after), "{}", self.place);
    }

    /// The tokens that a seat could have paid for a card, and paid gold for by choice.
    fn colours_spared(&mut self, seat: Seat, card: PieceId, pay: Tokens) -> Tokens {
        let mut spared = Tokens::default();
        for (index, colour) in TOKENS[..5].iter().enumerate() {
            let discount = self.number(Holder::Seat(seat), &format!("{colour}_cards"));
            let due = self.number(Holder::Piece(card), colour) - discount;
            spared[index] = due.clamp(0, self.number(Holder::Seat(seat), colour)) - pay[index];
        }
        spared
    }

    /// Chooses a noble if there is a choice, and checks that it came either way.
    fn receive(&mut self, seat: Seat, noble: i64) {
        let kind = self.game.rules().kinds.find(&format!("noble_{noble}")).unwrap();
        let piece = *self.game.pieces().iter().find(|&&piece| self.game.piece(piece).kind == kind).unwrap();
        if self.game.phase() == Phase::AwaitingChoice {
            self.give(&format!("welcome {piece}"));
        }
        assert_eq!(self.pile("court", Some(seat)).last(), Some(&piece), "{}", self.place);
    }

    fn market_card(&mut self, level: i64, slot: i64) -> PieceId {
        let mut cards = self.pile("market", None).into_iter();
        let card =
            cards.find(|&card| ["level", "slot"].map(|key| self.number(Holder::Piece(card), key)) == [level, slot + 1]);
        card.unwrap_or_else(|| panic!("{}: slot {slot} of level {level} is empty", self.place))
    }

    fn pile(&self, name: &str, seat: Option<Seat>) -> Vec<PieceId> {
        self.game.pile(PileRef { pile: self.game.rules().piles.find(name).unwrap(), seat }).to_vec()
    }

    fn number(&mut self, holder: Holder, name: &str) -> i64 {
        let field = self.game.rules().fields.find(holder.scope(), name).unwrap();
        self.game.get(holder, field).unwrap().as_int().unwrap()
    }

    fn allows(&mut self, text: &str) -> bool {
        self.game.parse(text).and_then(|command| self.game.check(&command)).is_ok()
    }

    fn give(&mut self, text: &str) {
        let played = self.game.parse(text).and_then(|command| self.game.play(&command).map(drop));
        played.unwrap_or_else(|rejection| panic!("{}: `{text}`: {rejection}", self.place));
        self.game.check_invariants().unwrap_or_else(|fault| panic!("{}: {fault}", self.place));
    }
}

fn one_by_one(counts: Tokens) -> impl Iterator<Item = &'static str> {
    TOKENS.into_iter().zip(counts).flat_map(|(token, count)| (0..count).map(move |_| token))
}
