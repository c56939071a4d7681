### The page's own words. A selector can use only $count, and only in a message that shows it in English.

## Everywhere

close = Close
cancel = Cancel
continue = Continue
skip = Skip
yes = Yes
no = No
language = Language
seat = Seat { $seat }
round = Round { $round }
offline = The connection is lost. Trying again…
denied = This link no longer works
    .detail = Its match has ended, or the seat is open in too many windows. Ask the host for a link.
problems = A mod has an error
    .waiting = The match is waiting. Save a mended file, and it goes on.
    .guest = The match goes on when the host has mended it.
reload = Reload mods
    .unchanged = The rules are up to date.
reloaded = Reloaded { $files }

## The lobby

tagline = Turn-based games that you can rewrite while you play.
resume = Back to the match
play = Play
scenario = Scenario
seats = Seats
    .plus = Add a seat
    .minus = Remove a seat
seed = Seed
    .random = Random
    .detail = A whole number. The same seed gives the same dice.
mods = Mods
    .needs = Needs { $mods }
    .conflicts = Conflicts with { $mods }
install = Drop a zip here, or browse, to install it
    .done = Installed { $name }
    .large = A pack can be at most { $size } MB
installed = Installed mods
    .replaced = Replaced, and kept for old saves
    .update = To update a mod, install its new zip.
    .remove = Remove
    .sure = Remove { $name }?
    .needed = Saves that need it will not open until it is installed again.
rewind = Moves can be taken back past dice
saves = Continue
    .automatic = Autosave
    .latest = Continue { $title }
    .round = Round { $round }
    .search = Search saves
    .none = No save fits.
    .more = Show more
    .rename = Rename
    .name = Name of the save
    .delete = Delete
    .sure = Delete { $name }?
    .final = The save cannot be brought back.
guest = Guest
    .away = Guest (away)
    .open = Each guest gets a link when the match starts.
    .closed = Guests' links will work on this computer only. For others, run turnwright with --listen 0.0.0.0.
player-human = Human
player-guest = Guest, by link
player-ai = Computer
player-random = Random moves
player-easy = Computer (easy)
player-normal = Computer (normal)
player-hard = Computer (hard)
player-mcts = Tree search

## A match

you = You
match = Match
menu = Menu
undo = Undo
redo = Redo
danger = Show what the enemy threatens
mute = Mute
unmute = Unmute
hint = Suggest a command
next-piece = Next piece
zoom =
    .plus = Zoom in
    .minus = Zoom out
    .fit = Show the whole board
turn = Seat { $seat }'s turn
    .yours = Your turn
over = The match is over.
result = Show the result
no-target = Nothing can be aimed at from here
verb-end = End turn
verb-wait = Wait
verb-move = Move
verb-decline = Decline
verb-choose = Choose
verb-done = Confirm
not-now = { $verb } cannot be used now
choice = Make a choice.
    .refused = That cannot be chosen now
    .exactly = { $picked } of { $most } picked
    .up-to = { $picked } picked, of up to { $most }
    .between = { $picked } picked, of { $least } to { $most }
    .too-few = Pick at least { $least }
    .too-many = No more than { $most } can be picked
    .given = That pick has been given. Undo takes it back.
    .secret = Your answer stays secret.
    .unpick = Put back { $name }
    .answered =
        { $count ->
            [one] You have answered. Waiting for 1 more: seat { $seats }…
           *[other] You have answered. Waiting for { $count } more: seats { $seats }…
        }
guide =
    .select = Choose a piece.
    .move = Choose a cell to move to, or an enemy to strike.
    .act = Choose a target or an ability.
    .target = Choose a target.
    .confirm = Confirm below, or choose something else.
    .turn = Your turn. Choose a cell.
    .table = Your turn. You can: { $verbs }
    .done = Every piece has finished. End your turn.
    .waiting = Seat { $seat } is playing…
    .away = Waiting for seat { $seat }'s guest to join…
territory = Your side
confirm-command = { $verb }?
    .harmful = This piece would be weakened
    .status = { $name }: { $description }
end =
    .idle =
        { $count ->
            [one] One piece can still act
           *[other] { $count } pieces can still act
        }
    .detail = End your turn without using { $names }?
view =
    .turn = Turn the view
    .flat = Show the board from above
    .raised = Show the heights
queue = Who is next
    .now = Now
    .next = Next
boarding = Click { $name } again to board it.
    .board = Board { $name }
    .select = Select { $name }
unloading =
    .passenger = Choose a passenger.
    .cell = Choose where to put it down.

## Cards and forecasts

health = { $hp } health
bonus = Lasting bonus
carried = Carried
face-down = Face down
price = Price: { $price }
enlarge = Enlarge the card
range = Range { $range }
cooldown =
    { $count ->
        [one] Once a round
       *[other] Every { $count } rounds
    }
ready-in = Ready in round { $round }
turns =
    { $count ->
        [one] 1 turn left
       *[other] { $count } turns left
    }
cost = Costs { $cost } to enter
impassable = Impassable
opaque = Blocks sight
damage = damage
kill = { $percent }% to kill
dies = { $percent }% to die
counter = Struck in return
    .none = No counterattack
forecast =
    .more = And { $count } more.
    .interrupted = A choice may follow, and what comes of it is not forecast.
    .hidden = Something that you cannot see may change this.
    .owner = Goes to seat { $seat }
    .no-owner = Changes to no side
    .sampled = Estimated from { $runs } trials.
hurt-by = Hurt by: { $cause }
elevation = Height { $elevation }
cargo = Aboard: { $aboard } of { $capacity }
    .capacity = Carries { $capacity }
edge =
    .cost = Costs { $cost } more to cross
    .link = Leads to { $cell }
    .arrival = Leads here from { $cell }
    .out = Only on the way out
    .in = Only on the way in

## Dialogs

save = Save
saved = Saved as { $name }
replay = Replay
    .back = Previous command
    .forward = Next command
    .pause = Pause
resign = Resign
    .sure = Resign the match?
    .detail = You give up your seat.
rematch = Rematch
    .sure = Start a rematch?
    .detail = A new match takes the place of this one.
lobby = Lobby
next-chapter = Next chapter
pace = Animation
    .slow = Slow
    .normal = Normal
    .fast = Fast
    .instant = None
invite = Invite guests
    .detail = Send each guest their link. Whoever has it plays that seat, and can open it again to rejoin.
    .addresses = This machine has several addresses. Send the link on the network that your guest shares with it.
    .copy = Copy
    .copied = The link is copied
    .seat = Give seat { $seat } to a guest
handover = Pass the screen to seat { $seat }
    .detail = What only you may see is hidden.
    .ready = I am ready
ending =
    .victory = Victory
    .defeat = Defeat
    .draw = A draw
    .story = The end
    .won = Seat { $seat } wins
    .shared = Seats { $seats } win
    .scores = Scores
    .because = { $winner }: { $reason }
    .rounds =
        { $count ->
            [one] 1 round
           *[other] { $count } rounds
        }
    .commands =
        { $count ->
            [one] 1 command
           *[other] { $count } commands
        }
rules = Rules
    .zones = Stepping beside an enemy ends a move.
    .limit = The match lasts { $rounds } rounds at most.
    .commands = Commands
    .pieces = Pieces
    .terrain = Terrain
    .edges = Between cells
    .statuses = Statuses
    .keys = Keys
    .mods = Mods in play: { $mods }
order-sides = In your turn each of your pieces may move and then act.
order-initiative = Each piece has a turn of its own, the fastest first.
order-timeline = Each piece has a turn when its charge is full, so a fast one has more turns.
order-seats = The seats take turns to give one command.
key-arrows = ← ↑ ↓ →
    .does = Move the cursor
key-enter = Enter
    .does = Choose, or confirm
key-digits = 1–9
    .does = Choose an ability or an option
key-i = I
    .does = Enlarge a card
key-escape = Esc
    .does = Cancel
key-n = N
    .does = Next piece
key-c = C
    .does = Next piece on this cell
key-e = E
    .does = End the turn
key-t = T
    .does = Show the enemy's threat
key-h = H
    .does = Suggest a command
key-z = Z, Y
    .does = Undo, redo
key-space = Space
    .does = Skip the animation
key-zoom = + − 0
    .does = Zoom in, out, to fit
key-r = R
    .does = Turn the view; with Shift, the other way
key-v = V
    .does = Show the board from above, or its heights

## Refusals as the page has them. Those of match.ftl quote ids and commands, for a player who types.

plain-refusal-unseen-piece = that piece is not in sight
plain-refusal-no-options = { $ability } has nothing to choose from now
plain-refusal-not-an-option = { $target } cannot be chosen for { $ability }
plain-refusal-choose = { $seat } must first make the open choice
plain-refusal-choose-for = { $seat } must first choose for { $piece }
plain-refusal-usage = that command needs something more
plain-refusal-not-an-answer = that is not among the answers
plain-refusal-only-an-answer = there is no choice to answer
plain-refusal-last-resort = that is allowed only when nothing else is
plain-refusal-final = the last command rolled dice or may have revealed something, so it cannot be undone
plain-refusal-final-since = what followed your command rolled dice or may have revealed something, so it cannot be undone
