mod = 盐之路
    .description = 《遭遇战》的三章战役。队伍的经验和道具会一路保留。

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
status-veteran = 老兵
    .description = 在战斗中获得经验，并由此升级。

## Chapters

scenario-ford = 第一章：渡口
    .description = 清除渡口的藩侯税吏。守护官不得阵亡。
scenario-mill = 第二章：磨坊
    .description = 与 3 号位的民兵一同消灭袭击者。守护官可以招募偷猎者。
scenario-tollhouse = 第三章：税关
    .description = 击败藩侯。守护官不得阵亡。

## Fields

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
text-p-level-n-n-experience = { $p1 }：{ $n1 } 级，经验 { $n2 }

## Speakers

text-warden = 守护官
text-tollman = 税吏
text-cleric = 牧师
text-miller = 磨坊主
text-poacher = 偷猎者
text-margrave = 藩侯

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
