mod = 吃墩
ability-play = 出牌
    .description = 打出一张牌。如果可以，必须跟随首攻的花色。

text-sun-n = 太阳 { $n1 }
text-moon-n = 月亮 { $n1 }
text-seat-n-tricks-n = { $n1 } 号位：{ $n2 } 墩
text-seat-n-takes-the-trick = { $n1 } 号位赢得这一墩。
text-seat-n-took-the-last-trick = { $n1 } 号位赢得了上一墩
text-you-must-play-a-sun = 你必须出太阳牌
text-you-must-play-a-moon = 你必须出月亮牌
