mod = 遭遇战
    .description = 战棋角色扮演：双方轮流行动，以剑、枪、斧、弓和法术交锋。

## Units

kind-swordsman = 剑士
    .description = 稳健的战士，盾击可使敌人眩晕。
kind-spearman = 枪兵
    .description = 一枪贯穿两名敌人。
kind-axeman = 斧兵
    .description = 出手凶狠，受伤后更加凶狠。
kind-captain = 队长
    .description = 她身边的友军更加善战。
kind-guardian = 重甲卫士
    .description = 行动迟缓，铠甲会刺伤攻击者。
kind-rider = 骑兵
    .description = 在开阔地上行动迅速，行动后还能继续移动。
kind-archer = 弓箭手
    .description = 远程射击，但无法攻击相邻的敌人。
kind-mage = 法师
    .description = 身体孱弱，火焰不分敌我。
kind-cleric = 牧师
    .description = 治疗伤势，解除中毒。
kind-druid = 德鲁伊
    .description = 召唤野狼，催生森林。
kind-drake = 飞龙
    .description = 能飞越河流，喷吐烈焰。
kind-wolf = 狼
    .description = 德鲁伊的伙伴。
kind-envoy = 使者
    .description = 身负和约，绝不能倒下。
kind-footman = 步兵
    .description = 普通士兵。
kind-bowman = 弓兵
    .description = 持弓的普通士兵。

## Terrain

terrain-plain = 平原
terrain-forest = 森林
terrain-hill = 丘陵
terrain-river = 河流
terrain-wall = 城墙

## Abilities

ability-attack = 攻击
    .description = 攻击一名敌人。若其存活且你在其射程内，它会反击。
ability-bash = 盾击
    .description = 轻击敌人并使其眩晕，不会受到反击。
ability-pierce = 贯穿
    .description = 攻击直线两格内的所有单位，不会受到反击。
ability-whirl = 旋风斩
    .description = 攻击相邻的所有单位，不会受到反击。
ability-shove = 冲撞
    .description = 攻击一名敌人并将其击退。若撞上障碍，它会受到额外伤害。
ability-venom_arrow = 毒箭
    .description = 射出威力较弱的一箭，使目标中毒。
ability-fireball = 火球术
    .description = 灼烧一格及其相邻各格，并烧毁其中的森林。
ability-breath = 烈焰吐息
    .description = 灼烧锥形范围内的所有单位。
ability-heal = 治疗术
    .description = 为自己或一名友军恢复生命，并解除中毒。
ability-call_wolf = 召唤野狼
    .description = 召唤一只狼，它从下一轮开始行动。
ability-grow = 催生
    .description = 将一格平原变为森林，并缠绕站在那里的敌人。

## Statuses

status-poisoned = 中毒
    .description = 每回合开始时损失生命。
status-stunned = 眩晕
    .description = 无法移动、行动或反击。
status-rooted = 缠绕
    .description = 无法移动。
status-enraged = 激怒
    .description = 攻击提高四分之一。
status-leadership = 统率
    .description = 两格内的友军攻击 +2。
status-thorns = 荆棘
    .description = 刺伤从相邻格攻击自己的单位。
status-short_temper = 暴躁
    .description = 被敌人伤害时进入激怒状态。

## Scenarios

scenario-battle = 正面会战
    .description = 消灭敌军。
scenario-seize = 夺取要塞
    .description = 1 号位须在 20 轮内让一个棋子登上 12,4 的丘陵，2 号位须加以阻止。
scenario-survive = 坚守至黎明
    .description = 八轮过后，1 号位须仍有棋子存活。袭击者会不断赶来。
scenario-escort = 护送使者
    .description = 1 号位须穿过迷雾，将使者护送到 19,5；2 号位须击杀使者。
scenario-melee50 = 大混战
    .description = 二十五对二十五。消灭敌军。

## AIs

ai-tactician = 战术家
    .description = 权衡每一步的伤害、危险和地形。
ai-simple = 莽夫
    .description = 基准电脑：径直走向敌人，攻击最虚弱的一个。

## Fields

field-attack = 攻击
field-defense = 防御
field-range = 射程
field-min_range = 最小射程
field-weapon = 武器
field-damage_taken = 所受伤害
field-objective = 目标

## Weapons

text-sword = 剑
text-spear = 枪
text-axe = 斧
text-bow = 弓
text-staff = 杖
text-claw = 爪
text-none = 无

## Objectives, endings and messages

text-destroy-the-enemy-army = 消灭敌军。
text-the-enemy-is-destroyed = 敌军已被消灭
text-the-keep-is-taken = 要塞已被攻占
text-the-keep-has-held-out = 要塞守住了
text-the-night-is-over = 长夜已尽
text-the-envoy-is-through = 使者已平安抵达
text-the-envoy-has-fallen = 使者已阵亡
text-cell-n-n-becomes-plain = { $n1 },{ $n2 } 变成了平原。
text-cell-n-n-becomes-forest = { $n1 },{ $n2 } 长出了森林。
text-more-raiders-arrive = 更多袭击者赶到了。
text-that-ally-needs-no-healing = 该友军无需治疗
text-a-wolf-cannot-stand-there = 狼无法站在那里
text-forest-grows-only-on-a-plain = 森林只能在平原上生长
text-poison = 中毒
text-thorns = 荆棘
text-blow = 攻击
text-collision = 碰撞
