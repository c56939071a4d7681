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
stopped = The game has stopped
    .taken = It has been opened in another tab. Only one tab at a time can keep its saves.
    .take = Play here
    .crashed = The browser has stopped it, perhaps because a mod used too much memory or nested too deeply. Your saves are as they were.
    .lobby = Open the lobby
unsaved = This browser is not keeping your saves
    .detail = Its storage is full, or blocked for this page. You can go on playing. Before you leave, download your save in the lobby.
problems = A mod has an error
    .waiting = The match is waiting. Save a mended file, and it goes on.
    .site = Please tell the mod's author. You can take a move back, or start another match in the lobby.
    .guest = The match goes on when the host has mended it.
reload = Reload mods
    .unchanged = The rules are up to date.
reloaded = Reloaded { $files }

## The lobby

tagline = Turn-based games that you can rewrite while you play.
    .site = Made with Turnwright. Your saves are kept in this browser.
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
    .large = A file can be at most { $size } MB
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
    .download = Download
    .upload = Open a save file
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
key-w = W
    .does = Open the workshop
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

## The workshop

workshop = Workshop
    .mod = Your mod:
    .no-mod = No mod of yours is in play
    .needs-mod = Your changes are kept in a mod of your own.
    .editor = Open files in
    .secret = This could show what your seat may not know.
    .look = Look anyway
    .stop = Stop
make-mod = Make a mod
    .detail = An add-on for { $game }, with a working example and a test. The game's own files stay as they are.
    .name = Its name, in letters from a to z
    .go = Make it
    .done = Made { $name }. Play, and the workshop opens beside the match
why = Why?
    .line = Click a line of the log to see each hook that ran, with its locals, its file and its line.
    .number = Select a piece and click a number on its card to see where that comes from.
    .agent = A line of an AI's move also shows what the AI weighed, with a heat map.
    .last = Explain the last line
    .back = The line before
    .forward = The line after
    .ran = What ran
    .before = The pieces before it
    .edited = The rules have changed since. This is how it would come out now.
    .guarded = What could tell you a secret is left out.
    .no-hooks = No script had a part in this.
    .waits = waits for a choice
    .bonus = a lasting bonus
    .status = from { $status }
    .aura = from { $status }, nearby
    .default = by default
    .variable = set in play, or by default
    .formula = ({ $base } { $add }) × { $percent }%, rounded down and within its bounds
    .weighed = What the AI weighed
    .no-terms = This AI has no terms to show: it searches, plays at random, or lets its script choose.
    .played = played
    .candidates = { $count } candidates
    .only = It had nothing else to weigh.
    .noise = (noise)
    .more = Show the next { $count }
    .stand-ins = It could not see, and so read a stand-in for: { $things }.
    .heat = Ending on { $cell } scores { $score }
    .worst = Worst
    .best = Best
why-questions = { $count ->
        [one] { $count } hook only answered a question
       *[other] { $count } hooks only answered questions
    }
tab-why = Why
tab-numbers = Numbers
tab-maps = Maps
tab-console = Console
tab-tests = Tests
tab-edits = Edits
tab-balance = Balance
sort-game = The game
sort-scenario = Scenarios
sort-unit = Units
sort-piece = Pieces
sort-card = Cards
sort-item = Items
sort-terrain = Terrain
sort-edge = Edges
sort-movement = Movement
sort-status = Statuses
sort-ability = Abilities
sort-command = Commands
sort-pile = Piles
sort-effect = Effects
sort-event = Events
sort-victory = Victories
sort-invariant = Invariants
sort-ai = AI weights
numbers =
    .sort = What to show
    .filter = Find a name or a key
    .none = No numbers to show.
    .more = And { $count } more.
    .hint = Click a number to see where it comes from. Type another and press Enter, and the match goes on with it.
    .like = as { $id } has it
    .file = An edit is saved in { $file }.
    .patch = An edit is saved as a patch in { $file }.
    .script = This is set in Lua. Change it in your editor.
    .nowhere = Make a mod that depends on this one to change it.
    .reset = Take back
    .pin = Rest the pointer on a target, and its forecast stays here while you edit.
    .was = was { $value }
console = Lua runs on the match, as a hook of the last mod. “game” is the match, and each piece goes by its id. A line that fails changes nothing. ↑ brings a line back, and Shift+Enter adds one.
    .example = game:damage(a1, 5)
    .stale = The match moved on meanwhile, so this changed nothing.
tests = The mod's tests
    .run = Run the tests
    .result = { $passed } passed, { $failed } failed
    .none = There are no tests yet.
keep-test = Keep this as a test
    .from = Choose the command that the test starts with.
    .none = Play a command first. The test plays it again, and expects the same.
    .count = { $count ->
        [one] Keep { $count } command as a test
       *[other] Keep { $count } commands as a test
    }
    .detail = The test starts from the position before these commands, and expects what they do now. It is kept only if it passes.
    .name = What it shows
    .go = Keep it
    .done = Passed and kept:
last-edit = The last edit
    .none = The rules have not changed in this match. Save a file, or change a number.
    .same = All that was played under the rules before it would come out the same.
    .differs = Command { $number } would now come out otherwise:
    .was = Was
    .now = Now
    .rewind = Rewind
    .rewind-to = Rewind to before it
mod-problems = Problems
    .none = None found.
balance = Is it balanced?
    .detail = The AI plays this scenario against itself with the same dice: first without your add-ons, then with them.
    .run = Play the matches
    .games = { $count } matches each
    .favours = With the mods, seat { $seat } scores { $points } points more.
    .even = { $count } matches show no clear change.
    .alone = There is no game without add-ons to compare this scenario with.
    .base = Without mods
    .mods = With mods
    .score = Score
    .report = Open the whole report
maps =
    .play = Play from here
    .save-as = Save as…
    .unsaved = Not saved
    .keys = Drag to paint, or use the arrows, Enter and Delete. The right button pans.
    .scripted = The grey pieces are set out by a script.
    .discard = Drop your changes?
    .discard-detail = What you have painted since the last save will be lost.
    .discard-go = Drop them
    .conflict = { $file } has changed since you began. Your painting is still here, and is not saved over it.
    .reread = Load the file
    .none = This scenario has no board.
    .large = This map is too large to paint here. Edit its file, or use Tiled.
    .tiled = This map is Tiled's
    .tiled-detail = The workshop leaves it alone, so that its layers and tiles stay as they are. Open it in Tiled: each save there reloads the match.
    .copy-path = Copy its path
    .copied = Copied
save-map = Save as a new scenario
    .detail = The map is copied into { $mod }, with a scenario that has the rules of this one.
    .name = The scenario's name
    .go = Save
tool =
    .brush = Paint
    .fill = Fill an area
    .pan = Move the view
mirror = Mirror
    .across = Mirror the left half onto the right
    .down = Mirror the top half onto the bottom
    .round = Turn the left half onto the right
resize = Resize
    .columns = Columns
    .rows = Rows
    .anchor = Where the present map stays
layer-terrain = Terrain
    .hint = Choose a terrain, and drag over the map.
layer-elevation = Heights
    .hint = Choose a height, and drag over the map.
layer-edges = Edges
    .hint = Click near a side of a cell, or drag along a line.
layer-pieces = Pieces
    .hint = Click to place a piece. Drag one to move it.
layer-starts = Starts
    .hint = Where a seat's army gathers, if a script sets it out.
layer-regions = Regions
    .hint = Named cells, which scripts find with game:cells.
layer-owners = Owners
    .hint = The cells that a seat has at the start.
paint =
    .erase = Erase
    .no-cell = No cell
    .nobody = Nobody
    .height = Height
    .link = Link
    .one-way = One way, from the first cell
    .joins = Join any two cells
    .two-cells = Click one cell, and then the other.
    .facing = Facing
    .region = Name
facing-usual = The middle
facing-north = North
facing-northeast = Northeast
facing-east = East
facing-southeast = Southeast
facing-south = South
facing-southwest = Southwest
facing-west = West
facing-northwest = Northwest
