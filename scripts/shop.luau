--!strict
-- Buying and selling pieces. `require("@turnwright/shop")`.

--- Something for sale.
export type Ware = {
	--- The id of its kind.
	kind: string,
	--- What one costs.
	price: number,
	--- How many there are; no limit unless given.
	stock: number?,
	--- A sentence about it.
	description: string?,
}

--- A shop.
export type Shop = {
	--- The variable of seats that holds their money.
	purse: string,
	--- What it sells.
	wares: { Ware },
	--- What it pays for a piece, or nil if it does not want it. Unless given, it pays half price for its own wares.
	offer: ((game: Game, piece: Piece) -> number?)?,
	--- Who keeps it.
	speaker: string?,
	--- The name of a picture.
	art: string?,
	--- The greeting.
	prompt: string?,
}

-- An agent could go between buying and selling for ever.
local MOST_DEALS = 100

local shop = {}

--- Why a seat cannot buy a ware; nil if it can. `purse` is the variable of seats that holds their money.
function shop.why_not(game: Game, seat: number, purse: string, ware: Ware): string?
	if ware.stock and ware.stock <= 0 then
		return "it is sold out"
	end
	local lack = ware.price - game.seats[seat][purse]
	return if lack > 0 then `you are {lack} short of the price` else nil
end

local function half_price(game: Game, piece: Piece, wares: { Ware }): number?
	for _, ware in wares do
		if game:is(piece, ware.kind) then
			return ware.price // 2
		end
	end
	return nil
end

-- What the shop would buy from a seat, and what it pays for each.
local function offers_to(game: Game, seat: number, keys: Shop): ({ Option }, { [Piece]: number })
	local options: { Option } = {}
	local prices: { [Piece]: number } = {}
	for _, piece in game:pieces(seat) do
		local price = if keys.offer then keys.offer(game, piece) else half_price(game, piece, keys.wares)
		if price then
			prices[piece] = price
			options[#options + 1] = { value = piece, description = `It sells for {price}.` }
		end
	end
	return options, prices
end

-- The word that buys a ware: its kind, with a number if that is taken.
local function word_for(ware: Ware, taken: { [string]: Ware }): string
	local word, number = ware.kind, 1
	while taken[word] or word == "leave" or word == "sell" do
		number += 1
		word = `{ware.kind}-{number}`
	end
	return word
end

local function menu(
	game: Game,
	seat: number,
	purse: string,
	wares: { Ware },
	words: { string },
	can_sell: boolean
): { Option }
	-- Leaving comes first, because an AI takes the first of the options that it finds equal.
	local options: { Option } = { { value = "leave", text = "That will be all." } }
	for position, ware in wares do
		local kind = game:definition(ware.kind)
		options[#options + 1] = {
			value = words[position],
			text = kind.name,
			art = kind.id,
			description = ware.description,
			price = { [purse] = ware.price },
			refused = shop.why_not(game, seat, purse, ware),
		}
	end
	local refused = if can_sell then nil else "you have nothing that the shop wants"
	options[#options + 1] = { value = "sell", text = "I have something to sell.", refused = refused }
	return options
end

--- Lets a seat buy and sell until it leaves. A bought piece belongs to the seat and is set aside. A sold one is
--- removed. Returns the wares with the remaining stock. [campaigns.md](campaigns.md#a-shop) lists the keys.
function shop.visit(game: Game, seat: number, keys: Shop): { Ware }
	local wares: { Ware } = {}
	local words: { string } = {}
	local by_word: { [string]: Ware } = {}
	for position, ware in keys.wares do
		wares[position], words[position] = table.clone(ware), word_for(ware, by_word)
		by_word[words[position]] = wares[position]
	end
	local function terms(prompt: string): Terms
		return { speaker = keys.speaker, art = keys.art, prompt = prompt }
	end
	for _ = 1, MOST_DEALS do
		local offers, prices = offers_to(game, seat, keys)
		local options = menu(game, seat, keys.purse, wares, words, #offers > 0)
		local answer = game:choose(seat, options, terms(keys.prompt or "What will you buy?"))
		if answer == "leave" then
			break
		elseif answer == "sell" then
			for _, piece in game:choose_some(seat, offers, terms("What will you sell?")) do
				game:add(seat, keys.purse, prices[piece])
				game:remove(piece)
			end
		else
			local ware = by_word[answer]
			ware.stock = if ware.stock then ware.stock - 1 else nil
			game:add(seat, keys.purse, -ware.price)
			game:spawn(ware.kind, seat, false)
		end
	end
	return wares
end

return shop
