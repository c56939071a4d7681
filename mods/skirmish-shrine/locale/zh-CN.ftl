mod = 神龛
    .description = 为《遭遇战》的正面会战加入武僧、夹击和一座可供占据的神龛。

## Definitions

kind-monk = 武僧
    .description = 身手敏捷，能与友军交换位置。
terrain-shrine = 神龛
    .description = 无遮无拦。回合开始时，若己方单位在此且两格内没有敌人，则获得神恩。
ability-relieve = 换防
    .description = 与一名友军交换位置。
status-flanking = 夹击
    .description = 本次攻击时攻击 +4。
field-favour = 神恩

## Objectives, endings and messages

text-destroy-the-enemy-army-or-start-enough-turns = 消灭敌军，或占据神龛达到足够的回合数。
text-the-shrine-is-held = 神龛已被占据
text-p-keeps-the-shrine-n-of-n-favour = { $p1 } 守住了神龛：神恩 { $n1 }/{ $n2 }。
text-cell-n-n-becomes-shrine = 神龛出现在 { $n1 },{ $n2 }。
text-p-goes-from-n-n-away = { $p1 } 离开了 { $n1 },{ $n2 }。
text-a-monk-cannot-stand-in-a-river = 武僧无法站在河中
