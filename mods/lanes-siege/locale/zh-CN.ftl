mod = 攻城
    .description = 为《阵线》加入工兵和路障、会引燃目标的炮击，以及人数达到三比一即获胜的规则。

## Definitions

kind-sapper = 工兵
    .description = 筑起路障，挡下打向自己位置的攻击。
kind-barricade = 路障
    .description = 替同一位置上的英雄承受伤害。
ability-fortify = 筑垒
    .description = 在自己的位置上筑起路障。
status-burning = 燃烧
    .description = 每回合开始时损失生命。

## Endings, messages and panels

text-outnumbered-three-to-one-the-other-side-flees = 兵力达到三比一，对方溃逃了
text-a-barricade-stands-there-already = 那里已经有路障了
text-sapper = { kind-sapper }
text-sapper-front-lane-n-health-n-attack-n = 工兵（前排）：生命 { $n1 }，攻击 { $n2 }，护甲 { $n3 }，速度 { $n4 }
text-fire = 烈火
