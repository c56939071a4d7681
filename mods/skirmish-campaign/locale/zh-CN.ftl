mod = 盐之路
    .description = 《遭遇战》的三章战役。两章之间，队伍会扎营、买卖并选择道路。

## Units and items

kind-warden = 守护官
    .description = 队伍的首领。她一旦阵亡，战役即告失败。
kind-poacher = 偷猎者
    .description = 不欠藩侯分毫，谁来相邀就跟谁走。
kind-militia = 民兵
    .description = 手持草叉的磨坊伙计。
kind-margrave = 藩侯
    .description = 封锁了道路，并借此大发横财。
kind-tonic = 药剂
    .description = 可饮用一次，恢复生命。
kind-whetstone = 磨刀石
    .description = 攻击 +2。
kind-buckler = 小圆盾
    .description = 防御 +2。
kind-steel_blade = 钢刃
    .description = 攻击 +3，可用于 10 次打击。
kind-mail_coat = 锁子甲
    .description = 防御 +3，可承受 8 次打击。
kind-swift_boots = 疾行靴
    .description = 移动力 +1。

## Abilities

ability-drink = 饮用
    .description = 喝下药剂，恢复生命。不消耗行动。
ability-recruit = 招募
    .description = 邀请相邻的陌生人加入队伍。

## Statuses

status-stocked = 备有药剂
    .description = 有一瓶药剂可以饮用。
status-keen = 锋利
    .description = 攻击 +2。
status-shielded = 持盾
    .description = 防御 +2。
status-steel_blade = 利刃在手
    .description = 攻击 +3。
status-mail_coat = 披甲
    .description = 防御 +3。
status-swift_boots = 疾行
    .description = 移动力 +1。
status-veteran = 老兵
    .description = 在战斗中获得经验，并由此升级。

## Chapters

scenario-ford = 第一章：渡口
    .description = 清除渡口的藩侯税吏。守护官不得阵亡。
scenario-mill = 第二章：磨坊
    .description = 与 3 号位的民兵一同消灭袭击者。守护官可以招募偷猎者。
scenario-tollhouse = 第三章：税关
    .description = 击败藩侯。守护官不得阵亡。
scenario-water_gate = 第三章：水门
    .description = 趁部分守卫外出，四人在税关旁登岸。击败藩侯。守护官不得阵亡。
scenario-riverbank = 河岸营地
    .description = 前往磨坊之前，休整、买卖并分配装备。
scenario-crossroads = 岔路口营地
    .description = 休整、买卖，并选择前往税关的道路。

## Fields

field-silver = 银币
field-equipment_slot = 装备栏位
field-equipment_uses = 剩余耐久
field-experience = 经验
field-level = 等级
field-concluded = 已落幕

## Events

event-promoted = { $piece } 升到了 { $level } 级。
event-picked_up = { $piece } 拾取了 { $item }。
event-dialogue = { $speaker }：“{ $line }”

## Endings and messages

text-the-ford-is-clear = 渡口已肃清
text-the-mill-is-saved = 磨坊得救了
text-the-salt-road-is-open = 盐之路重新畅通
text-the-warden-has-fallen = 守护官已阵亡
text-only-a-unit-on-nobody-s-side-can = 只能招募中立单位
text-it-is-not-hurt = 该单位没有受伤
text-the-company = 队伍
text-level-n-n-experience = { $n1 } 级，经验 { $n2 }
text-n-silver = { $n1 } 枚银币
text-the-camp = 营地

## Wares and slots

text-can-be-drunk-once-to-restore-health = 可饮用一次，恢复生命。
text-gives-n-more-attack-and-lasts-for-n = 攻击 +{ $n1 }，可用于 { $n2 } 次打击。
text-gives-n-more-defense-and-lasts-for-n = 防御 +{ $n1 }，可承受 { $n2 } 次打击。
text-give-n-more-movement-point = 移动力 +{ $n1 }。
text-tonic = 药剂
text-whetstone = 磨刀石
text-buckler = 小圆盾
text-steel-blade = 钢刃
text-mail-coat = 锁子甲
text-swift-boots = 疾行靴
text-weapon = 武器
text-armour = 护甲
text-feet = 鞋靴

## Names

text-spearman = 枪兵
text-axeman = 斧兵
text-mage = 法师
text-maren = 玛伦
text-odo = 奥多
text-wat = 瓦特
text-hob = 霍布
text-bram = 布拉姆
text-ulric = 乌尔里克
text-gorm = 戈姆
text-sefa = 塞法
text-ilse = 伊尔莎
text-nim = 妮姆
text-edda = 埃达
text-anselm = 安塞姆
text-petra = 佩特拉
text-finch = 芬奇

## Speakers

text-warden = 守护官
text-tollman = 税吏
text-cleric = 牧师
text-miller = 磨坊主
text-poacher = 偷猎者
text-margrave = 藩侯
text-trader = 商人

## The story

text-no-salt-has-come-down-this-road-since = 秋收以后，这条路上就再没运来过一粒盐。现在我知道为什么了。
text-the-ford-is-the-margrave-s-pay-with = 这渡口是藩侯的。要么留下靴子当过路钱，要么穿着它滚回家。
text-there-is-a-cart-tipped-over-on-our = 我们这边岸上翻了一辆货车，里面也许有用得上的东西。
text-there-is-smoke-upriver-that-is-the-mill = 上游在冒烟，是磨坊的方向。
text-then-we-dry-our-feet-on-the-march = 那就边赶路边晾脚吧。
text-you-with-the-banner-we-can-hold-the = 喂，打旗子的！院子我们还守得住，可撑不了多久了。
text-hold-it-until-we-reach-you-who-is = 撑到我们赶来。树底下那个人是谁？
text-a-poacher-go-and-ask-him-yourself-he = 一个偷猎的。你得亲自去请，他可不会自己过来。
text-can-you-hit-anything-larger-than-a-hare = 比野兔大的东西，你射得中吗？
text-i-have-been-saving-an-arrow-for-the = 有一支箭，我给藩侯留了整整三年。
text-he-keeps-the-salt-at-the-tollhouse-and = 他把盐都囤在税关，自己就坐在盐堆上。
text-mend-your-roof-we-will-send-the-first = 把屋顶修好吧。头一车盐就送到你这儿。
text-a-whole-company-for-a-pinch-of-salt = 为了一撮盐，竟来了一整队人马？我本可以卖给你们一点的。
text-his-men-fight-for-wages-bring-him-down = 他的手下是为饷钱卖命。打倒他，就没人发饷了。
text-the-cellars-are-full-to-the-beams = 地窖里的盐都堆到房梁了。
text-take-the-gate-off-its-hinges-the-road = 把关门卸下来。这条路通了。
text-the-warden-is-down-fall-back-and-bring = 守护官倒下了！撤退，把她也带上！
text-sit-down-all-of-you-and-show-me = 都坐下，让我看看伤在哪儿。
text-so-you-opened-the-ford-i-have-waited = 原来是你们打通了渡口！我等着过河，已经等了三个星期。
text-i-follow-your-company-now-it-is-the = 我往后就跟着你们了。这条路上，只有你们身边最安全。
text-i-have-everything-but-salt-what-do-you = 除了盐，我这儿什么都有。你们要点什么？
text-the-road-forks-here-he-watches-the-high = 路在这里分岔。他盯着大路，却没防着河上。你们走哪边？
text-we-take-the-road-with-our-banner-up = 我们打起旗子走大路，就让他看着我们来。
text-everybody-can-go-against-the-whole-guard = 全员都能出战，对手是全部守卫。
text-lend-us-your-boat-we-will-be-at = 把你的船借给我们。天亮之前，我们就到他墙下。
text-only-four-can-go-against-part-of-the = 只有四人能出战，对手是部分守卫。
text-from-the-river-but-i-sent-my-best = 从河上来的？可我把精兵都派去守大路了！
text-nobody-is-coming-after-us-make-for-the = 我们没有后援。直奔大门！
