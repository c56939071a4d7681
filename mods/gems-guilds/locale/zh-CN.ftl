mod = 行会
    .description = 为《宝石》加入会发放黄金的行会、第四个预留位，以及三位贵族来访即获胜的规则。

## Cards

kind-opal_guild = 欧泊行会
kind-lapis_guild = 青金石行会
kind-jade_guild = 翡翠行会
kind-garnet_guild = 石榴石行会
kind-jet_guild = 煤玉行会

## Fields

field-stipend = 津贴

## Endings and messages

text-three-nobles-have-visited = 已有三位贵族来访
text-the-opal-guild-pays-seat-n-a-gold = 欧泊行会向 { $n1 } 号位发放了一枚黄金。
text-the-lapis-guild-pays-seat-n-a-gold = 青金石行会向 { $n1 } 号位发放了一枚黄金。
text-the-jade-guild-pays-seat-n-a-gold = 翡翠行会向 { $n1 } 号位发放了一枚黄金。
text-the-garnet-guild-pays-seat-n-a-gold = 石榴石行会向 { $n1 } 号位发放了一枚黄金。
text-the-jet-guild-pays-seat-n-a-gold = 煤玉行会向 { $n1 } 号位发放了一枚黄金。
