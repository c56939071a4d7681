mod = 宝石
    .description = 二至四人的卡牌游戏：收集筹码，购买卡牌来降低之后的花费，并吸引贵族来访。

## Commands

ability-take = 拿取
    .description = 拿取三枚不同颜色的筹码，或两枚同色的筹码。
ability-buy = 购买
    .description = 购买市场上的或自己预留的一张卡牌。
ability-reserve = 预留
    .description = 预留市场上的一张卡牌，并拿取一枚黄金。
ability-reserve_top = 预留牌堆顶
    .description = 预留某一级牌堆顶的卡牌，不让其他人看到，并拿取一枚黄金。
ability-pass = 跳过
    .description = 无事可做时，跳过本回合。
ability-pay = 支付
    .description = 按当前的方式支付。
ability-gold = 用黄金代替
    .description = 用一枚黄金代替一枚某种颜色的筹码。
ability-return = 归还
    .description = 将一枚筹码放回银行。
ability-welcome = 迎接
    .description = 选择来访的贵族。

## Piles

pile-deck_1 = 一级牌堆
pile-deck_2 = 二级牌堆
pile-deck_3 = 三级牌堆
pile-market = 市场
pile-nobles = 贵族
pile-reserve = 预留区
pile-cards = 已购卡牌
pile-court = 宫廷

## AIs

ai-merchant = 商人
    .description = 买下买得起的最好的卡牌，并为下一张收集筹码。

## Fields

field-level = 等级
field-bonus = 折扣
field-prestige = 声望
field-noble = 贵族
field-score = 分数
field-slot = 卡位
field-passes = 连续跳过次数
field-last_pass = 上次跳过
field-white = 白色
field-blue = 蓝色
field-green = 绿色
field-red = 红色
field-black = 黑色
field-gold = 黄金
field-white_cards = 白色卡牌
field-blue_cards = 蓝色卡牌
field-green_cards = 绿色卡牌
field-red_cards = 红色卡牌
field-black_cards = 黑色卡牌

## Events

event-paid = { $seat } 号位完成了支付。

## The table

text-white = 白色
text-blue = 蓝色
text-green = 绿色
text-red = 红色
text-black = 黑色
text-gold = 黄金
text-none = 无
text-nobles = 贵族
text-market = 市场
text-bank = 银行
text-level-n = { $n1 } 级
text-white-cards = { field-white_cards }
text-blue-cards = { field-blue_cards }
text-green-cards = { field-green_cards }
text-red-cards = { field-red_cards }
text-black-cards = { field-black_cards }
text-seat-n-n-point = { text-seat-n-n-points }
text-seat-n-n-points = { $n1 } 号位：{ $n2 } 分

## The log

text-p-appears-in-deck-n = { $p1 } 加入 { $n1 } 级牌堆。
text-something-unseen-appears-in-deck-n = 一张暗牌加入 { $n1 } 级牌堆。
text-p-appears-in-nobles = 贵族 { $p1 } 登场。
text-p-goes-from-deck-n-to-market = { $p1 } 从 { $n1 } 级牌堆翻到市场。
text-p-goes-from-deck-n-to-seat-n = { $n2 } 号位从 { $n1 } 级牌堆预留了 { $p1 }。
text-something-unseen-goes-from-deck-n-to-seat = { $n2 } 号位从 { $n1 } 级牌堆预留了一张暗牌。
text-p-goes-from-market-to-seat-n-s = { $n1 } 号位从市场取走了 { $p1 }。
text-p-goes-from-seat-n-s-reserve-to = { $n1 } 号位买下了预留的 { $p1 }。
text-p-goes-from-nobles-to-seat-n-s = { $p1 } 拜访了 { $n1 } 号位。

## Objectives, endings and messages

text-gather-tokens-buy-cards-and-attract-nobles-the = 收集筹码，购买卡牌，吸引贵族。有人达到 { $n1 } 分的那一轮即为最后一轮。
text-n-points-and-n-cards = { $n1 } 分，{ $n2 } 张卡牌
text-n-points-and-n-cards-when-everyone-had = 所有人都已跳过：{ $n1 } 分，{ $n2 } 张卡牌
text-n-points-and-n-cards-after-round-n = 第 { $n3 } 轮结束：{ $n1 } 分，{ $n2 } 张卡牌
text-return-a-token-you-have-n-too-many = 请归还一枚筹码：你多出了 { $n1 } 枚。
text-which-noble-visits = 由哪位贵族来访？

## Refusals

text-your-reserve-is-full = 你的预留区已满
text-gold-comes-only-with-a-card-that-you = 只有预留卡牌才能得到黄金
text-two-of-a-colour-need-a-stack-of = 同色筹码至少有 { $n1 } 枚时才能拿两枚
text-take-three-different-colours-or-two-of-one = 请拿三枚不同颜色的筹码，或两枚同色的筹码
text-take-one-of-each-colour-that-is-left = 请从剩下的每种颜色各拿一枚，或拿两枚同色的筹码
text-only-cards-of-the-market-or-of-your = 只能购买市场上的或自己预留的卡牌
text-choose-the-colour-that-your-gold-replaces = 请选择要用黄金代替的颜色
text-you-have-no-gold = 你没有黄金
text-you-need-n-more-white = 你还差 { $n1 } 枚白色筹码
text-you-need-n-more-blue = 你还差 { $n1 } 枚蓝色筹码
text-you-need-n-more-green = 你还差 { $n1 } 枚绿色筹码
text-you-need-n-more-red = 你还差 { $n1 } 枚红色筹码
text-you-need-n-more-black = 你还差 { $n1 } 枚黑色筹码
text-you-need-n-more-white-and-n-more = 你还差 { $n1 } 枚白色筹码和 { $n2 } 枚其他颜色的筹码
text-you-need-n-more-blue-and-n-more = 你还差 { $n1 } 枚蓝色筹码和 { $n2 } 枚其他颜色的筹码
text-you-need-n-more-green-and-n-more = 你还差 { $n1 } 枚绿色筹码和 { $n2 } 枚其他颜色的筹码
text-you-need-n-more-red-and-n-more = 你还差 { $n1 } 枚红色筹码和 { $n2 } 枚其他颜色的筹码
text-you-need-n-more-black-and-n-more = 你还差 { $n1 } 枚黑色筹码和 { $n2 } 枚其他颜色的筹码
text-the-bank-has-no-white-left = 银行里没有白色筹码了
text-the-bank-has-no-blue-left = 银行里没有蓝色筹码了
text-the-bank-has-no-green-left = 银行里没有绿色筹码了
text-the-bank-has-no-red-left = 银行里没有红色筹码了
text-the-bank-has-no-black-left = 银行里没有黑色筹码了
text-you-have-no-white = 你没有白色筹码
text-you-have-no-blue = 你没有蓝色筹码
text-you-have-no-green = 你没有绿色筹码
text-you-have-no-red = 你没有红色筹码
text-you-have-no-black = 你没有黑色筹码
text-you-are-not-paying-any-white = 这次支付不含白色筹码
text-you-are-not-paying-any-blue = 这次支付不含蓝色筹码
text-you-are-not-paying-any-green = 这次支付不含绿色筹码
text-you-are-not-paying-any-red = 这次支付不含红色筹码
text-you-are-not-paying-any-black = 这次支付不含黑色筹码

## The prompt to pay, for each mix of colours

text-pay-n-white-or-gold-in-place-of = 支付 { $n1 } 白，还是用黄金代替一种颜色？
text-pay-n-blue-or-gold-in-place-of = 支付 { $n1 } 蓝，还是用黄金代替一种颜色？
text-pay-n-green-or-gold-in-place-of = 支付 { $n1 } 绿，还是用黄金代替一种颜色？
text-pay-n-red-or-gold-in-place-of = 支付 { $n1 } 红，还是用黄金代替一种颜色？
text-pay-n-black-or-gold-in-place-of = 支付 { $n1 } 黑，还是用黄金代替一种颜色？
text-pay-n-white-n-blue-or-gold-in = 支付 { $n1 } 白、{ $n2 } 蓝，还是用黄金代替一种颜色？
text-pay-n-white-n-green-or-gold-in = 支付 { $n1 } 白、{ $n2 } 绿，还是用黄金代替一种颜色？
text-pay-n-white-n-red-or-gold-in = 支付 { $n1 } 白、{ $n2 } 红，还是用黄金代替一种颜色？
text-pay-n-white-n-black-or-gold-in = 支付 { $n1 } 白、{ $n2 } 黑，还是用黄金代替一种颜色？
text-pay-n-white-n-gold-or-gold-in = 支付 { $n1 } 白、{ $n2 } 金，还是用黄金代替一种颜色？
text-pay-n-blue-n-green-or-gold-in = 支付 { $n1 } 蓝、{ $n2 } 绿，还是用黄金代替一种颜色？
text-pay-n-blue-n-red-or-gold-in = 支付 { $n1 } 蓝、{ $n2 } 红，还是用黄金代替一种颜色？
text-pay-n-blue-n-black-or-gold-in = 支付 { $n1 } 蓝、{ $n2 } 黑，还是用黄金代替一种颜色？
text-pay-n-blue-n-gold-or-gold-in = 支付 { $n1 } 蓝、{ $n2 } 金，还是用黄金代替一种颜色？
text-pay-n-green-n-red-or-gold-in = 支付 { $n1 } 绿、{ $n2 } 红，还是用黄金代替一种颜色？
text-pay-n-green-n-black-or-gold-in = 支付 { $n1 } 绿、{ $n2 } 黑，还是用黄金代替一种颜色？
text-pay-n-green-n-gold-or-gold-in = 支付 { $n1 } 绿、{ $n2 } 金，还是用黄金代替一种颜色？
text-pay-n-red-n-black-or-gold-in = 支付 { $n1 } 红、{ $n2 } 黑，还是用黄金代替一种颜色？
text-pay-n-red-n-gold-or-gold-in = 支付 { $n1 } 红、{ $n2 } 金，还是用黄金代替一种颜色？
text-pay-n-black-n-gold-or-gold-in = 支付 { $n1 } 黑、{ $n2 } 金，还是用黄金代替一种颜色？
text-pay-n-white-n-blue-n-green-or = 支付 { $n1 } 白、{ $n2 } 蓝、{ $n3 } 绿，还是用黄金代替一种颜色？
text-pay-n-white-n-blue-n-red-or = 支付 { $n1 } 白、{ $n2 } 蓝、{ $n3 } 红，还是用黄金代替一种颜色？
text-pay-n-white-n-blue-n-black-or = 支付 { $n1 } 白、{ $n2 } 蓝、{ $n3 } 黑，还是用黄金代替一种颜色？
text-pay-n-white-n-blue-n-gold-or = 支付 { $n1 } 白、{ $n2 } 蓝、{ $n3 } 金，还是用黄金代替一种颜色？
text-pay-n-white-n-green-n-red-or = 支付 { $n1 } 白、{ $n2 } 绿、{ $n3 } 红，还是用黄金代替一种颜色？
text-pay-n-white-n-green-n-black-or = 支付 { $n1 } 白、{ $n2 } 绿、{ $n3 } 黑，还是用黄金代替一种颜色？
text-pay-n-white-n-green-n-gold-or = 支付 { $n1 } 白、{ $n2 } 绿、{ $n3 } 金，还是用黄金代替一种颜色？
text-pay-n-white-n-red-n-black-or = 支付 { $n1 } 白、{ $n2 } 红、{ $n3 } 黑，还是用黄金代替一种颜色？
text-pay-n-white-n-red-n-gold-or = 支付 { $n1 } 白、{ $n2 } 红、{ $n3 } 金，还是用黄金代替一种颜色？
text-pay-n-white-n-black-n-gold-or = 支付 { $n1 } 白、{ $n2 } 黑、{ $n3 } 金，还是用黄金代替一种颜色？
text-pay-n-blue-n-green-n-red-or = 支付 { $n1 } 蓝、{ $n2 } 绿、{ $n3 } 红，还是用黄金代替一种颜色？
text-pay-n-blue-n-green-n-black-or = 支付 { $n1 } 蓝、{ $n2 } 绿、{ $n3 } 黑，还是用黄金代替一种颜色？
text-pay-n-blue-n-green-n-gold-or = 支付 { $n1 } 蓝、{ $n2 } 绿、{ $n3 } 金，还是用黄金代替一种颜色？
text-pay-n-blue-n-red-n-black-or = 支付 { $n1 } 蓝、{ $n2 } 红、{ $n3 } 黑，还是用黄金代替一种颜色？
text-pay-n-blue-n-red-n-gold-or = 支付 { $n1 } 蓝、{ $n2 } 红、{ $n3 } 金，还是用黄金代替一种颜色？
text-pay-n-blue-n-black-n-gold-or = 支付 { $n1 } 蓝、{ $n2 } 黑、{ $n3 } 金，还是用黄金代替一种颜色？
text-pay-n-green-n-red-n-black-or = 支付 { $n1 } 绿、{ $n2 } 红、{ $n3 } 黑，还是用黄金代替一种颜色？
text-pay-n-green-n-red-n-gold-or = 支付 { $n1 } 绿、{ $n2 } 红、{ $n3 } 金，还是用黄金代替一种颜色？
text-pay-n-green-n-black-n-gold-or = 支付 { $n1 } 绿、{ $n2 } 黑、{ $n3 } 金，还是用黄金代替一种颜色？
text-pay-n-red-n-black-n-gold-or = 支付 { $n1 } 红、{ $n2 } 黑、{ $n3 } 金，还是用黄金代替一种颜色？
text-pay-n-white-n-blue-n-green-n = 照价支付，还是用黄金代替一种颜色？
text-pay-n-white-n-blue-n-red-n = 照价支付，还是用黄金代替一种颜色？
text-pay-n-white-n-blue-n-black-n = 照价支付，还是用黄金代替一种颜色？
text-pay-n-white-n-green-n-red-n = 照价支付，还是用黄金代替一种颜色？
text-pay-n-white-n-green-n-black-n = 照价支付，还是用黄金代替一种颜色？
text-pay-n-white-n-red-n-black-n = 照价支付，还是用黄金代替一种颜色？
text-pay-n-blue-n-green-n-red-n = 照价支付，还是用黄金代替一种颜色？
text-pay-n-blue-n-green-n-black-n = 照价支付，还是用黄金代替一种颜色？
text-pay-n-blue-n-red-n-black-n = 照价支付，还是用黄金代替一种颜色？
text-pay-n-green-n-red-n-black-n = 照价支付，还是用黄金代替一种颜色？

## Nobles

text-the-astronomer = 天文学家
text-the-admiral = 海军上将
text-the-falconer = 驯鹰师
text-the-judge = 法官
text-the-abbess = 女修道院长
text-the-margrave = 藩侯
text-the-vintner = 酿酒师
text-the-cartographer = 制图师
text-the-archivist = 档案官
text-the-chancellor = 宰相

## Cards share their names

-opal-seam = 欧泊矿脉
-opal-workshop = 欧泊工坊
-opal-gallery = 欧泊珍宝馆
-lapis-seam = 青金石矿脉
-lapis-workshop = 青金石工坊
-lapis-gallery = 青金石珍宝馆
-jade-seam = 翡翠矿脉
-jade-workshop = 翡翠工坊
-jade-gallery = 翡翠珍宝馆
-garnet-seam = 石榴石矿脉
-garnet-workshop = 石榴石工坊
-garnet-gallery = 石榴石珍宝馆
-jet-seam = 煤玉矿脉
-jet-workshop = 煤玉工坊
-jet-gallery = 煤玉珍宝馆

## Nobles and cards by id

kind-noble_0 = { text-the-astronomer }
kind-noble_1 = { text-the-admiral }
kind-noble_2 = { text-the-falconer }
kind-noble_3 = { text-the-judge }
kind-noble_4 = { text-the-abbess }
kind-noble_5 = { text-the-margrave }
kind-noble_6 = { text-the-vintner }
kind-noble_7 = { text-the-cartographer }
kind-noble_8 = { text-the-archivist }
kind-noble_9 = { text-the-chancellor }
kind-card_0 = { -lapis-seam }
kind-card_1 = { -lapis-seam }
kind-card_2 = { -lapis-seam }
kind-card_3 = { -lapis-seam }
kind-card_4 = { -lapis-seam }
kind-card_5 = { -lapis-seam }
kind-card_6 = { -lapis-seam }
kind-card_7 = { -lapis-seam }
kind-card_8 = { -garnet-seam }
kind-card_9 = { -garnet-seam }
kind-card_10 = { -garnet-seam }
kind-card_11 = { -garnet-seam }
kind-card_12 = { -garnet-seam }
kind-card_13 = { -garnet-seam }
kind-card_14 = { -garnet-seam }
kind-card_15 = { -garnet-seam }
kind-card_16 = { -jet-seam }
kind-card_17 = { -jet-seam }
kind-card_18 = { -jet-seam }
kind-card_19 = { -jet-seam }
kind-card_20 = { -jet-seam }
kind-card_21 = { -jet-seam }
kind-card_22 = { -jet-seam }
kind-card_23 = { -jet-seam }
kind-card_24 = { -opal-seam }
kind-card_25 = { -opal-seam }
kind-card_26 = { -opal-seam }
kind-card_27 = { -opal-seam }
kind-card_28 = { -opal-seam }
kind-card_29 = { -opal-seam }
kind-card_30 = { -opal-seam }
kind-card_31 = { -opal-seam }
kind-card_32 = { -jade-seam }
kind-card_33 = { -jade-seam }
kind-card_34 = { -jade-seam }
kind-card_35 = { -jade-seam }
kind-card_36 = { -jade-seam }
kind-card_37 = { -jade-seam }
kind-card_38 = { -jade-seam }
kind-card_39 = { -jade-seam }
kind-card_40 = { -lapis-workshop }
kind-card_41 = { -lapis-workshop }
kind-card_42 = { -lapis-workshop }
kind-card_43 = { -lapis-workshop }
kind-card_44 = { -lapis-workshop }
kind-card_45 = { -lapis-workshop }
kind-card_46 = { -garnet-workshop }
kind-card_47 = { -garnet-workshop }
kind-card_48 = { -garnet-workshop }
kind-card_49 = { -garnet-workshop }
kind-card_50 = { -garnet-workshop }
kind-card_51 = { -garnet-workshop }
kind-card_52 = { -jet-workshop }
kind-card_53 = { -jet-workshop }
kind-card_54 = { -jet-workshop }
kind-card_55 = { -jet-workshop }
kind-card_56 = { -jet-workshop }
kind-card_57 = { -jet-workshop }
kind-card_58 = { -opal-workshop }
kind-card_59 = { -opal-workshop }
kind-card_60 = { -opal-workshop }
kind-card_61 = { -opal-workshop }
kind-card_62 = { -opal-workshop }
kind-card_63 = { -opal-workshop }
kind-card_64 = { -jade-workshop }
kind-card_65 = { -jade-workshop }
kind-card_66 = { -jade-workshop }
kind-card_67 = { -jade-workshop }
kind-card_68 = { -jade-workshop }
kind-card_69 = { -jade-workshop }
kind-card_70 = { -lapis-gallery }
kind-card_71 = { -lapis-gallery }
kind-card_72 = { -lapis-gallery }
kind-card_73 = { -lapis-gallery }
kind-card_74 = { -garnet-gallery }
kind-card_75 = { -garnet-gallery }
kind-card_76 = { -garnet-gallery }
kind-card_77 = { -garnet-gallery }
kind-card_78 = { -jet-gallery }
kind-card_79 = { -jet-gallery }
kind-card_80 = { -jet-gallery }
kind-card_81 = { -jet-gallery }
kind-card_82 = { -opal-gallery }
kind-card_83 = { -opal-gallery }
kind-card_84 = { -opal-gallery }
kind-card_85 = { -opal-gallery }
kind-card_86 = { -jade-gallery }
kind-card_87 = { -jade-gallery }
kind-card_88 = { -jade-gallery }
kind-card_89 = { -jade-gallery }
