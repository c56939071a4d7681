## Parts of other messages

between-items = { ", " }
between-words = { " " }
between-alternatives = { " or " }
said-by-mod = { $text }
said-as-is = { $text }
name-seat = seat { $seat }
name-no-seat = no seat
name-unseen = something unseen
name-cell = cell { $cell }
name-match = the match
name-hands = the hands of { $piece }
name-pile = { $seat }'s { $pile }
name-range = { $min } to { $max }
name-more = and { $count } more

## Events

happened-start = { $scenario } begins.
happened-round-start = Round { $round } starts.
happened-round-end = Round { $round } ends.
happened-turn-start = { CAPITALISED($actor) } takes its turn.
happened-turn-end = { CAPITALISED($actor) } ends its turn.
happened-used = { CAPITALISED($user) } uses { $ability }.
happened-used-on = { CAPITALISED($user) } uses { $ability } on { $args }.
happened-used-with = { CAPITALISED($user) }: { $ability } { $args }.
happened-step = { CAPITALISED($piece) } steps to { $to }.
    .walk = { CAPITALISED($piece) } moves to { $to }.
    .paid = { CAPITALISED($piece) } moves to { $to } (cost { $cost }, { $left } left).
happened-moved = { CAPITALISED($piece) } ends its move.
happened-boarded = { CAPITALISED($piece) } boards { $carrier }.
happened-unloaded = { CAPITALISED($piece) } leaves { $carrier } for { $cell }.
happened-step-away = { CAPITALISED($piece) } steps out of sight.
happened-stopped = { CAPITALISED($piece) } is stopped at { $cell }.
happened-placed = { CAPITALISED($piece) } goes away.
happened-placed-from = { CAPITALISED($piece) } goes from { $from } away.
happened-placed-to = { CAPITALISED($piece) } goes to { $to }.
happened-placed-from-to = { CAPITALISED($piece) } goes from { $from } to { $to }.
happened-spawned = { CAPITALISED($piece) } appears.
happened-spawned-at = { CAPITALISED($piece) } appears at { $to }.
happened-spawned-in = { CAPITALISED($piece) } appears in { $to }.
happened-damaged = { CAPITALISED($piece) } takes { $amount } damage ({ $hp } left).
happened-damaged-by = { CAPITALISED($piece) } takes { $amount } damage from { $by } ({ $hp } left).
happened-healed = { CAPITALISED($piece) } regains { $amount } health (now { $hp }).
happened-healed-by = { CAPITALISED($piece) } regains { $amount } health from { $by } (now { $hp }).
happened-died = { CAPITALISED($piece) } dies.
happened-removed = { CAPITALISED($piece) } is removed.
happened-changed = { CAPITALISED($piece) } is now { $owner }'s { $kind }.
happened-status = { CAPITALISED($bearer) } is { $status }.
happened-status-for =
    { $turns ->
        [one] { CAPITALISED($bearer) } is { $status } for 1 turn.
       *[other] { CAPITALISED($bearer) } is { $status } for { $turns } turns.
    }
happened-status-removed = { CAPITALISED($bearer) } is no longer { $status }.
happened-terrain = Cell { $cell } becomes { $terrain }.
happened-elevation = Cell { $cell } is now at elevation { $elevation }.
happened-edge = Between { $from } and { $to } is now: { $edge }.
happened-edge-gone = The way between { $from } and { $to } is cleared.
happened-owner = Cell { $cell } now belongs to { $owner }.
happened-asked = { CAPITALISED($seat) } must choose.
happened-asked-about = { CAPITALISED($seat) } must choose: { $prompt }
happened-chose = { CAPITALISED($seat) } chooses: { $answer }
happened-chose-nothing = { CAPITALISED($seat) } chooses nothing.
happened-chose-secretly = { CAPITALISED($seat) } chooses in secret.
happened-interlude-over = { $scenario } ends.
happened-over = { $result }.
happened-over-because = { $result }: { $reason }.
result-draw = The match is a draw
result-winner = Seat { $seat } wins
result-winners = Seats { $others } and { $last } win

## What a hook read a stand-in for

hidden-piece = a hidden piece
hidden-field = `{ $field }` of a { $of }
hidden-status = who is { $status }
hidden-statuses = hidden statuses
hidden-terrain = terrain in fog
hidden-carry = what was carried from the chapter before
hidden-positions = where unseen pieces are
hidden-waiting = what a hook left waiting

## Commands that cannot be read

refusal-usage = write it as `{ $usage }`
refusal-unknown = there is no command `{ $word }`
refusal-misspelt = there is no command `{ $word }`; did you mean `{ $nearest }`?
refusal-unknown-among = there is no command `{ $word }`; expected one of: { $known }
refusal-ambiguous = `{ $word }` could mean { $meanings }
refusal-not-a-number = `{ $word }` is not a whole number
refusal-not-a-piece = `{ $word }` is not a piece; write its id, as in a1, or its cell
refusal-not-a-cell = `{ $word }` is not a cell; write its column and row, as in 3,4
refusal-no-such-cell = the board has no cell `{ $word }`
refusal-outside-board = the board has no cell { $word }; it runs from 0,0 to { $last }
refusal-nobody-there = no piece is seen on { $cell }
refusal-several-there = several pieces are on { $cell }; write the id of one

## Commands that the rules refuse

refusal-over = the match is over
refusal-unseen-piece = no piece { $id } is seen
refusal-not-yours = { $piece } is not { $seat }'s
refusal-turn-of = it is the turn of { $piece }
refusal-lacks-ability = { $piece } does not have { $ability }
refusal-not-in-game = this game has no `{ $word }`
refusal-last-resort = `{ $word }` is allowed only when nothing else is
refusal-choose = { $seat } must first choose: { $usages }
refusal-choose-for = { $seat } must first choose for { $piece }: { $usages }
refusal-not-awaited = { $seat } has nothing to decide now
refusal-not-an-answer = `{ $answer }` is not among the answers; they are { $options }
refusal-answer-refused = { $answer } cannot be chosen now
refusal-picked = { $answer } has been picked already
refusal-too-many-picks = no more than { $max } can be picked
refusal-too-few-picks = at least { $min } must be picked, and { $picked } are
refusal-no-choice = there is no choice to decline
refusal-only-an-answer = `{ $word }` answers a choice, and there is none
refusal-nothing-left = { $piece } has nothing left to do
refusal-finished = { $piece } has finished its turn
refusal-no-action = { $user } has no action left this round
refusal-cannot-act = { $user } is { $status } and cannot act
refusal-cooling = { $ability } is ready in round { $ready }, and this is round { $round }
refusal-not-empty = { $ability } needs an empty cell, and { $target } is not
refusal-not-ally = { $ability } needs an ally, and { $target } is not one
refusal-not-enemy = { $ability } needs an enemy, and { $target } is not one
refusal-off-board = { $ability } needs { $user } and { $target } to be on the board
refusal-out-of-range = { $target } is at distance { $distance } from { $user }, and { $ability } has range { $range }
refusal-no-sight = { $user } has no line of sight to { $target }
refusal-not-now = { $user } cannot use { $ability } now
refusal-not-on = { $user } cannot use { $ability } on { $target }
refusal-no-options = { $target } is not among the options of { $ability }; there is none now
refusal-not-an-option = { $target } is not among the options of { $ability }; they are { $options }
refusal-not-on-board = { $piece } is not on the board
refusal-already-there = { $piece } is already on { $cell }
refusal-cannot-move = { $piece } is { $status } and cannot move
refusal-occupied = { $piece } is on { $cell }
refusal-cannot-stand = { $piece } cannot stand on { $cell }, which is { $terrain }
refusal-too-far = { $piece } needs { $cost } points to reach { $cell }, and has { $points }
refusal-no-way = { $piece } has no way to { $cell }: the ground, pieces or a zone of control bar it
refusal-edge = { $edge } is between { $piece } and { $cell }
refusal-climb = { $cell } is { $height } higher, and { $piece } can climb { $limit }
refusal-drop = { $cell } is { $height } lower, and { $piece } can drop { $limit }
refusal-has-moved = { $piece } has moved already this turn
refusal-carried = { $piece } is being carried
refusal-another-decides = another seat decides after that move

## What a session refuses

refusal-not-your-turn = it is not your turn
refusal-why-hidden = that would show what is hidden from you
refusal-why-no-command = no command did that: it is part of the setup, or of a line in the console
refusal-why-edited = the rules have changed since, so running it again could show what is hidden from you
refusal-no-seat = you have no seat
refusal-nobody-waiting = nobody is waiting
refusal-cannot-invite = only another person's seat at this screen can go to a guest
refusal-nothing-to-undo = there is nothing to undo
refusal-nothing-to-redo = there is nothing to redo
refusal-played-since = another player has played since
refusal-final = `{ $command }` rolled dice or may have revealed something, so it cannot be undone
refusal-final-since = what followed `{ $command }` rolled dice or may have revealed something, so it cannot be undone
refusal-with-help = { $reason } (`help` lists what you can type)
refusal-no-save = that save is no longer there
refusal-save-exists = there is a save called { $name } already
refusal-save-name = a save cannot have that name: keep it short, avoid / \ : * ? " < > |, and do not start it with a dot or { $prefix }
refusal-no-chapter = no chapter follows
refusal-no-match = no match is being played
refusal-no-workshop = an exported game has no workshop
refusal-host-only = only the host can do that
refusal-busy = too many requests are waiting
refusal-look-first = this could show what your seat may not know
refusal-mod-name = a mod's name must start with a letter from a to z
refusal-mod-exists = there is a mod called { $name } already
refusal-no-own-mod = that needs a mod of your own which depends on the game
refusal-file-changed = { $file } has changed since this page read it, so nothing was written
refusal-needs-name = that needs a name with letters or digits
refusal-scenario-exists = your mod has a scenario called { $name } already
refusal-tiled = { $file } is edited in Tiled
refusal-custom-map = that cannot be done in a match on a map that was given with --map
refusal-stale = the match has moved on
refusal-bad-request = that is not a request: { $error }
refusal-mod-failed = a mod has failed

## The engine's fields, and strings that a match stores

field-max_hp = Health



## What fails around a match

trouble-autosave = the match is not being autosaved: { $reason }
trouble-watch = edits of the mods will not be noticed until you reload them: { $reason }
