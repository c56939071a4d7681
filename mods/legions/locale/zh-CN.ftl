mod = 军团
    .description = 在方格或六角格上，生物按先攻顺序交战。

## Single creatures

kind-gale_hound = 疾风猎犬
    .description = 最先冲入战场，也最先倒下。
kind-tusker = 獠牙野猪
    .description = 攻势凶猛，却不太经打。
kind-ash_knight = 灰烬骑士
    .description = 一副空荡的铠甲，样样皆能。
kind-mire_ogre = 泥沼食人魔
    .description = 行动迟缓，大棒骇人。
kind-shellback = 坚甲龟
    .description = 极难伤到。
kind-quillbeast = 棘刺兽
    .description = 能把棘刺射到战场另一头。
kind-ember_seer = 余烬先知
    .description = 身体孱弱，投掷火焰。

## Stacks

kind-reed_guard = 芦苇卫兵
    .description = 手持长矛的沼泽居民，人多势众。
kind-thorn_slinger = 荆棘投手
    .description = 远程射击，但与敌人相邻时不能射击。
kind-glass_wisp = 琉璃精灵
    .description = 数量稀少、闪亮而易碎的射手。
kind-twinfang = 双牙蛇
    .description = 连续攻击两次。
kind-storm_moth = 风暴蛾
    .description = 能飞越岩石和部队。
kind-dune_strider = 沙丘行者
    .description = 行动迅速，身长两格。
kind-crag_ox = 峭岩牛
    .description = 缓缓推进的犄角之墙，身长两格。

## Terrain

terrain-grass = 草地
terrain-stone = 岩石

## Abilities

ability-strike = 攻击
    .description = 攻击相邻的一名敌人，可以先移动。
ability-shoot = 射击
    .description = 射击任意一名敌人，不能先移动。
ability-wait = 等待
    .description = 将自己的回合推迟到本轮末尾，每轮限一次。
ability-defend = 防守
    .description = 原地不动，防御提高五分之一，直到自己的下个回合。

## Statuses

status-defending = 防守中
    .description = 防御提高，直到自己的下个回合。

## Scenarios

scenario-square = 方格战场
    .description = 消灭敌军。生物可朝四个方向移动，朝八个方向攻击。
scenario-hex = 六角战场
    .description = 消灭敌军。每个生物每轮行动一次，速度快的先行动。
scenario-grand = 大会战
    .description = 消灭敌方的七支部队。部队可以等待、防守和反击。

## AIs

ai-marshal = 元帅
    .description = 运用生物的各种能力，力求以最小的损失换取最大的战果。
ai-hunter = 猎手
    .description = 扑向最快能够到的敌人。

## Fields

field-attack = 攻击
field-defense = 防御
field-damage = 伤害
field-damage_min = 最小伤害
field-damage_max = 最大伤害
field-blows = 攻击次数
field-count = 数量
field-health = 单体生命
field-guard = 防守加成
field-waited_in = 上次等待的轮次
field-retaliated_in = 上次反击的轮次

## Objectives, endings and messages

text-destroy-the-enemy-army-each-creature-acts-once = 消灭敌军。每个生物每轮行动一次，速度快的先行动。
text-the-enemy-is-destroyed = 敌军已被消灭
text-that-cannot-be-done-after-moving = 移动后无法这样做
text-that-enemy-is-not-beside-it = 该敌人不在相邻格
text-a-stack-cannot-shoot-with-an-enemy-beside = 与敌人相邻时，部队无法射击
text-a-stack-can-wait-only-once-a-round = 每支部队每轮只能等待一次
text-cell-n-n-becomes-stone = 岩石出现在 { $n1 },{ $n2 }。
text-stacks-of-seat-n = { $n1 } 号位的部队
text-n-p-top-n-n = { $n1 } × { $p1 }，队首 { $n2 }/{ $n3 }
text-n-p-top-n-n-has-waited = { $n1 } × { $p1 }，队首 { $n2 }/{ $n3 }，已等待
text-n-p-top-n-n-has-retaliated = { $n1 } × { $p1 }，队首 { $n2 }/{ $n3 }，已反击
text-n-p-top-n-n-has-waited-has = { $n1 } × { $p1 }，队首 { $n2 }/{ $n3 }，已等待，已反击
