mod = 前线
    .description = 争夺城镇与工厂的战争：占领、生产、保障补给，最后攻下敌方司令部。

## Units

kind-rifles = 步枪兵
    .description = 廉价的士兵，能占领据点，弹药用不完。
kind-rockets = 火箭筒兵
    .description = 能占领据点的士兵，带有三发对付车辆的火箭弹。
kind-truck = 卡车
    .description = 可搭载一个步行单位，并为相邻单位补给。没有武器。
kind-scout = 侦察车
    .description = 在公路上速度快，视野远，擅长对付士兵。
kind-howitzer = 榴弹炮
    .description = 攻击 2 至 3 格外的目标，但移动后不能开火，也不会还击。
kind-flak = 防空车
    .description = 能击落武装直升机，也擅长对付士兵。
kind-tank = 坦克
    .description = 装甲厚重，主炮能摧毁车辆。
kind-gunship = 武装直升机
    .description = 能飞越一切，专门猎杀坦克，但得不到掩护。

## Terrain

terrain-plain = 平原
    .description = 开阔地。轮式车辆在此减速。
terrain-road = 公路
    .description = 所有单位都能快速通行，但没有掩护。
terrain-bridge = 桥梁
    .description = 供车辆过河。
terrain-woods = 树林
    .description = 车辆在此减速。在迷雾中，林中的单位只有相邻的敌人才能发现。
terrain-mountain = 山地
    .description = 掩护最好，车辆无法进入。士兵在此看得更远。
terrain-river = 河流
    .description = 士兵可以涉水而过，车辆需要走桥。
terrain-sea = 海洋
    .description = 只有武装直升机能够飞越。
terrain-town = 城镇
    .description = 每回合为所有者提供资金，并为其驻扎的单位修理和补给。
terrain-factory = 工厂
    .description = 可以生产单位。收入比城镇少，同样能修理和补给。
terrain-headquarters = 司令部
    .description = 占领它即可获胜。

## Abilities

ability-fire = 开火
    .description = 消耗 1 份弹药射击一名敌人。相邻的敌人若存活会还击。
ability-capture = 占领
    .description = 按本单位的生命值，增加对所在城镇、工厂或司令部的占领进度。
ability-supply = 补给
    .description = 为卡车旁的己方单位补满弹药和燃料。
ability-build = 生产
    .description = 在己方空闲的工厂购买一个单位。它从你的下一回合起可以行动。

## Statuses

status-concealed = 隐蔽
    .description = 在迷雾中，只有相邻的敌人才能看见该单位。
status-lookout = 瞭望
    .description = 视野增加 2 格。
status-stranded = 抛锚
    .description = 燃料耗尽，补给之前无法移动。

## Scenarios and the AI

scenario-bridges = 三座桥
    .description = 一条河将山谷一分为二。守住桥梁，占领敌方司令部。
scenario-long_road = 漫漫长路
    .description = 富庶的城镇远离后方。抢先乘车赶到，再占领敌方司令部。
scenario-blackwood = 黑森林
    .description = 迷雾之中，每片树林都可能有埋伏。先行侦察，再占领敌方司令部。
ai-general = 将军
    .description = 会占领城镇、运送士兵、保障补给，并生产最能克制你的单位。

## Fields

field-price = 价格
field-weapon = 武器
field-armour = 装甲
field-min_range = 最小射程
field-range = 射程
field-ammo = 弹药
field-fuel = 燃料
field-cover = 掩护
field-income = 收入
field-resistance = 占领所需进度
field-funds = 资金
field-progress = 占领进度

## Weapons and armour

text-rifle = 步枪
text-rocket = 火箭筒
text-machine-gun = 机枪
text-shell = 榴弹
text-autocannon = 机关炮
text-cannon = 坦克炮
text-missile = 导弹
text-none = 无
text-infantry = 步兵
text-light = 轻型
text-heavy = 重型
text-air = 空中

## The words of `build`

text-rifles = 步枪兵
text-rockets = 火箭筒兵
text-truck = 卡车
text-scout = 侦察车
text-howitzer = 榴弹炮
text-flak = 防空车
text-tank = 坦克
text-gunship = 武装直升机

## Panels, refusals and messages

event-captured = { $piece } 占领了 { $cell }。
text-capture-the-enemy-headquarters = 占领敌方司令部。
text-the-headquarters-is-taken = 司令部已被攻占
text-funds-n-income-n = 资金 { $n1 }，收入 { $n2 }
text-build = 生产
text-choose-a-unit-and-an-empty-factory-of = 选择一个单位和一座己方空闲的工厂。
text-you-need-n-more-funds = 还差 { $n1 } 资金
text-a-unit-is-standing-on-that-factory = 那座工厂上已有单位
text-artillery-cannot-move-and-fire-in-one-turn = 火炮不能在同一回合移动并开火
text-this-unit-is-out-of-ammo = 该单位弹药已耗尽
text-this-weapon-cannot-hit-that-target = 该武器无法攻击此目标
text-there-is-nothing-to-capture-here = 这里没有可占领的据点
text-this-is-yours-already = 这里已经属于你
text-no-unit-beside-this-truck-needs-supplies = 卡车旁没有需要补给的单位
