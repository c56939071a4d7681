mod = 城塞
    .description = 双方各五名英雄，在城墙与阶梯间交锋：抢占高地，绕到背后，当心脚下。

## Heroes

kind-warden = 守卫
    .description = 行动迟缓，身披重甲。能扼守阶梯，把敌人推下城墙。
kind-duelist = 决斗者
    .description = 身手敏捷，一步能攀上两层，从背后攻击造成双倍伤害。
kind-archer = 弓箭手
    .description = 站得越高射得越远，但无法射击相邻的敌人。
kind-adept = 术士
    .description = 身体孱弱。魔弹无视掩护和护甲，还能为友军加速。
kind-medic = 医师
    .description = 治疗伤势，危急时也能攻击或推撞。

## Terrain

terrain-flagstone = 石板
    .description = 铺石的庭院、阶梯和城墙上的走道。
terrain-grass = 草地
    .description = 开阔的地面。
terrain-water = 浅水
    .description = 水不深，但涉水很慢：每步消耗 3 点。
terrain-rubble = 瓦砾
    .description = 坍塌的石块：每步消耗 2 点。
terrain-roof = 屋顶
    .description = 塔楼或棚屋的顶部。
terrain-dais = 石台
    .description = 安放传送门、烽火或宝座的雕花石台。

## Edges

edge-wall = 墙
    .description = 阻挡去路和视线。
edge-door = 门
    .description = 在被英雄打开之前，阻挡去路和视线。
edge-doorway = 敞开的门
    .description = 任何人都能通过。门边的英雄可以把它关上。
edge-parapet = 矮墙
    .description = 无法翻越，越过它的攻击和箭矢伤害减半。
edge-ledge = 断崖
    .description = 英雄可以从这里跳下，但无法爬上去。
edge-portal = 传送门
    .description = 连接相距很远的两格。穿过它只算一步。

## Abilities

ability-strike = 攻击
    .description = 攻击高度相差不超过两层的相邻敌人。从侧面或背后攻击伤害更高。
ability-shoot = 射击
    .description = 射击不相邻的敌人。从高处、侧面或背后射击伤害更高。
ability-shove = 推撞
    .description = 造成一半伤害，并把敌人推开两格。跌落两层或以上时，每层造成 4 点伤害。
ability-guard = 戒备
    .description = 直到你的下个回合，防御提高 3 点，所有攻击都视为来自正面。
ability-bolt = 魔弹
    .description = 灼烧一名敌人，与其相邻者不分敌我受到一半伤害。无视朝向、高度、掩护和防御。
ability-hasten = 加速
    .description = 另一名友军的蓄力速度提高一半，持续它的三个回合。
ability-mend = 治疗
    .description = 为自己或两格内的一名友军恢复 10 点生命。
ability-open = 开门
    .description = 打开身边的一扇门。请选择门后的那一格。
ability-close = 关门
    .description = 关上身边的一扇门。请选择门后的那一格。

## Statuses

status-guarding = 戒备中
    .description = 直到下个回合，防御提高 3 点，且没有侧面和背面。
status-hastened = 已加速
    .description = 蓄力速度提高一半。
status-vantage = 居高临下
    .description = 所在高度每有两层，射程增加 1。
status-castellan = 城主
    .description = 统领城堡，生命上限提高 6 点。这名英雄一旦倒下，城堡即告失守。

## Scenarios

scenario-ramparts = 城墙之战
    .description = 击败敌方小队。卫兵室里的传送门通往主楼楼顶。
scenario-beacon = 烽火台
    .description = 英雄在 2,2 的烽火台上开始回合时，点燃一簇火焰。先点燃四簇的一方获胜。
scenario-gatehouse = 城门攻防
    .description = 1 号位须在 10 轮内击败城主；2 号位须保住城主。

## AIs

ai-captain = 队长
    .description = 寻找敌人的背后、高地和捷径，并权衡其中的危险。

## Fields

field-attack = 攻击
field-defense = 防御
field-range = 射程
field-jump = 跳跃
field-backstab = 背刺加成
field-beacon = 烽火台
field-flames = 火焰
field-doors = 门

## Events

event-rested = { $piece } 保留了 { $amount } 点蓄力。
event-backstabbed = { $piece } 背后受敌。
event-covered = { $piece } 躲在矮墙后面。
event-fell = { $piece } 跌落了 { $levels } 层。
event-kindled = { $piece } 在烽火台上点燃了第 { $count } 簇火焰。

## Objectives, endings, marks and refusals

text-defeat-the-enemy-squad = 击败敌方小队。
text-the-enemy-squad-is-defeated = 敌方小队已被击败
text-the-beacon-is-ablaze = 烽火已熊熊燃起
text-the-castellan-has-fallen = 城主已倒下
text-the-castle-has-held-out = 城堡守住了
text-castellan = 城主
text-that-enemy-is-too-far-above-or-below = 该敌人与你的高度相差太大
text-that-ally-is-already-hastened = 该友军已被加速
text-that-ally-is-not-hurt = 该友军没有受伤
text-there-is-no-shut-door-on-that-side = 那一侧没有关着的门
text-there-is-no-open-door-on-that-side = 那一侧没有敞开的门
