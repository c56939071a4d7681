mod = 吃墩
ability-play = 出牌
    .description = 打出一张牌。如果可以，必须跟随首攻的花色。

kind-sun_1 = 太阳 1
kind-sun_2 = 太阳 2
kind-sun_3 = 太阳 3
kind-sun_4 = 太阳 4
kind-sun_5 = 太阳 5
kind-sun_6 = 太阳 6
kind-sun_7 = 太阳 7
kind-moon_1 = 月亮 1
kind-moon_2 = 月亮 2
kind-moon_3 = 月亮 3
kind-moon_4 = 月亮 4
kind-moon_5 = 月亮 5
kind-moon_6 = 月亮 6
kind-moon_7 = 月亮 7

pile-deck = 牌堆
pile-hand = 手牌
pile-played = 已出的牌
pile-discard = 弃牌堆

field-suit = 花色
field-rank = 点数
field-tricks = 墩数
field-leader = 首攻方

text-sun = 太阳
text-moon = 月亮
text-sun-n = 太阳 { $n1 }
text-moon-n = 月亮 { $n1 }
text-seat-n-tricks-n = { $n1 } 号位：{ $n2 } 墩
text-seat-n-takes-the-trick = { $n1 } 号位赢得这一墩。
text-seat-n-took-the-last-trick = { $n1 } 号位赢得了上一墩
text-you-must-play-a-sun = 你必须出太阳牌
text-you-must-play-a-moon = 你必须出月亮牌
