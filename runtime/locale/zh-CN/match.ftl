## Parts of other messages

between-items = 、
between-words = { " " }
between-alternatives = { " 或 " }
said-by-mod = { $text }
said-as-is = { $text }
name-seat = { $seat } 号位
name-no-seat = 中立方
name-unseen = 未知的牌或棋子
name-cell = 格子 { $cell }
name-match = 本局
name-hands = { $piece } 的手中
name-pile = { $seat }的{ $pile }
name-range = { $min } 至 { $max }
name-more = 另有 { $count } 个

## Events

happened-start = { $scenario }开始。
happened-round-start = 第 { $round } 轮开始。
happened-round-end = 第 { $round } 轮结束。
happened-turn-start = 轮到{ $actor }行动。
happened-turn-end = { $actor } 结束行动。
happened-used = { $user }：{ $ability }
happened-used-on = { $user }：{ $ability } → { $args }
happened-used-with = { $user }：{ $ability } → { $args }
happened-step = { $piece } 走到 { $to }。
    .walk = { $piece } 移动到 { $to }。
    .paid = { $piece } 移动到 { $to }（消耗 { $cost }，剩余 { $left }）。
happened-moved = { $piece } 结束移动。
happened-boarded = { $piece } 登上 { $carrier }。
happened-unloaded = { $piece } 离开 { $carrier }，来到 { $cell }。
happened-step-away = { $piece } 离开了视野。
happened-stopped = { $piece } 在 { $cell } 被拦下。
happened-placed = { $piece } 被移开。
happened-placed-from = { $piece } 离开 { $from }。
happened-placed-to = { $piece } 被移到 { $to }。
happened-placed-from-to = { $piece } 从 { $from } 移到 { $to }。
happened-spawned = { $piece } 出现。
happened-spawned-at = { $piece } 出现在 { $to }。
happened-spawned-in = { $piece } 进入{ $to }。
happened-damaged = { $piece } 受到 { $amount } 点伤害（剩余 { $hp }）。
happened-damaged-by = { $piece } 受到 { $amount } 点伤害，来自{ $by }（剩余 { $hp }）。
happened-healed = { $piece } 恢复 { $amount } 点生命（现为 { $hp }）。
happened-healed-by = { $piece } 恢复 { $amount } 点生命，来自{ $by }（现为 { $hp }）。
happened-died = { $piece } 阵亡。
happened-removed = { $piece } 被移除。
happened-changed = { $piece } 变为{ $owner }的{ $kind }。
happened-status = { $bearer } 获得状态：{ $status }。
happened-status-for = { $bearer } 获得状态：{ $status }，持续 { $turns } 回合。
happened-status-removed = { $bearer } 失去状态：{ $status }。
happened-terrain = 格子 { $cell } 变为{ $terrain }。
happened-elevation = 格子 { $cell } 的高度变为 { $elevation }。
happened-edge = { $from } 与 { $to } 之间现在是{ $edge }。
happened-edge-gone = { $from } 与 { $to } 之间不再有阻隔。
happened-owner = 格子 { $cell } 现在属于 { $owner }。
happened-asked = { $seat }需要做出选择。
happened-asked-about = { $seat }需要做出选择：{ $prompt }
happened-chose = { $seat }选择了：{ $answer }
happened-chose-nothing = { $seat }什么也没选。
happened-chose-secretly = { $seat }秘密地做出了选择。
happened-interlude-over = { $scenario }结束。
happened-over = { $result }。
happened-over-because = { $result }：{ $reason }。
result-draw = 平局
result-winner = { $seat } 号位获胜
result-winners = { $others } 和 { $last } 号位获胜

## What a hook read a stand-in for

hidden-piece = 隐藏的棋子
hidden-field = 字段 `{ $field }`
hidden-status = 谁带有{ $status }状态
hidden-statuses = 隐藏的状态
hidden-terrain = 迷雾中的地形
hidden-carry = 从上一章带来的内容
hidden-positions = 看不到的棋子的位置
hidden-waiting = 尚未生效的效果

## Commands that cannot be read

refusal-usage = 请写成 `{ $usage }`
refusal-unknown = 没有 `{ $word }` 这条指令
refusal-misspelt = 没有 `{ $word }` 这条指令；你是想用 `{ $nearest }` 吗？
refusal-unknown-among = 没有 `{ $word }` 这条指令；可用的有：{ $known }
refusal-ambiguous = `{ $word }` 可能是 { $meanings }
refusal-not-a-number = `{ $word }` 不是整数
refusal-not-a-piece = `{ $word }` 不是棋子；请写它的编号（如 a1）或所在格子
refusal-not-a-cell = `{ $word }` 不是格子；请写列和行，如 3,4
refusal-no-such-cell = 棋盘上没有 `{ $word }` 这个格子
refusal-outside-board = 棋盘上没有格子 { $word }；范围是 0,0 到 { $last }
refusal-nobody-there = { $cell } 上看不到棋子
refusal-several-there = { $cell } 上有多个棋子；请写其中一个的编号

## Commands that the rules refuse

refusal-over = 对局已结束
refusal-unseen-piece = 看不到棋子 { $id }
refusal-not-yours = { $piece } 不属于{ $seat }
refusal-turn-of = 现在轮到{ $piece }
refusal-lacks-ability = { $piece } 没有{ $ability }
refusal-not-in-game = 本游戏没有 `{ $word }`
refusal-last-resort = 只有别无选择时才能使用 `{ $word }`
refusal-choose = { $seat }必须先做出选择：{ $usages }
refusal-choose-for = { $seat }必须先为{ $piece }做出选择：{ $usages }
refusal-not-awaited = { $seat }现在没有需要决定的事
refusal-not-an-answer = `{ $answer }` 不在可选的答案中；可选的有 { $options }
refusal-answer-refused = 现在不能选择 { $answer }
refusal-picked = { $answer } 已经选过了
refusal-too-many-picks = 最多只能选 { $max } 个
refusal-too-few-picks = 至少要选 { $min } 个，现在选了 { $picked } 个
refusal-no-choice = 没有可放弃的选择
refusal-only-an-answer = `{ $word }` 用于回答选择，而现在没有选择
refusal-nothing-left = { $piece } 已无事可做
refusal-finished = { $piece } 已结束行动
refusal-no-action = { $user } 本轮已没有行动次数
refusal-cannot-act = { $user } 处于{ $status }状态，无法行动
refusal-cooling = { $ability }在第 { $ready } 轮可用，现在是第 { $round } 轮
refusal-not-empty = { $ability }需要空格，而 { $target } 不是
refusal-not-ally = { $ability }需要友方目标，而{ $target } 不是
refusal-not-enemy = { $ability }需要敌方目标，而{ $target } 不是
refusal-off-board = { $ability }需要{ $user } 和{ $target } 都在棋盘上
refusal-out-of-range = { $target } 与 { $user } 相距 { $distance } 格，不在射程内：{ $ability }的射程是 { $range }
refusal-no-sight = { $user } 看不到 { $target }
refusal-not-now = { $user } 现在不能使用{ $ability }
refusal-not-on = { $user } 不能对 { $target } 使用{ $ability }
refusal-no-options = { $target } 不是{ $ability }的选项；现在没有任何选项
refusal-not-an-option = { $target } 不是{ $ability }的选项；可选的有 { $options }
refusal-not-on-board = { $piece } 不在棋盘上
refusal-already-there = { $piece } 已经在 { $cell }
refusal-cannot-move = { $piece } 处于{ $status }状态，无法移动
refusal-occupied = { $cell } 上有{ $piece }
refusal-cannot-stand = { $piece } 不能停在 { $cell }，那里是{ $terrain }
refusal-too-far = { $piece } 到达 { $cell } 需要 { $cost } 点移动力，现有 { $points } 点
refusal-no-way = { $piece } 无法到达 { $cell }：被地形、棋子或控制区阻挡
refusal-edge = { $piece } 与 { $cell } 之间隔着{ $edge }
refusal-climb = { $cell } 高出 { $height }，而 { $piece } 只能爬上 { $limit }
refusal-drop = { $cell } 低了 { $height }，而 { $piece } 只能跳下 { $limit }
refusal-has-moved = { $piece } 本回合已经移动过
refusal-carried = { $piece } 正被运载
refusal-another-decides = 那步移动之后将由其他座位决定

## What a session refuses

refusal-not-your-turn = 还没轮到你
refusal-why-hidden = 这会泄露对你隐藏的信息
refusal-why-no-command = 这不是由指令造成的：它来自开局设置，或控制台中的一行
refusal-why-edited = 规则在那之后已经改变，重新执行可能会泄露对你隐藏的信息
refusal-no-seat = 你没有座位
refusal-nobody-waiting = 没有人在等待
refusal-cannot-invite = 只能把本屏幕上其他人的座位交给客人
refusal-nothing-to-undo = 没有可撤销的指令
refusal-nothing-to-redo = 没有可重做的指令
refusal-played-since = 其他玩家已经行动
refusal-final = `{ $command }` 已掷骰或可能揭示了信息，无法撤销
refusal-final-since = `{ $command }` 之后已掷骰或可能揭示了信息，无法撤销
refusal-with-help = { $reason }（输入 `help` 可查看可用指令）
refusal-no-save = 该存档已不存在
refusal-save-exists = 已有名为 { $name } 的存档
refusal-save-name = 存档不能使用该名称：名称不宜过长，不能包含 / \ : * ? " < > |，也不能以句点或 { $prefix } 开头
refusal-no-chapter = 没有下一章
refusal-no-match = 没有正在进行的对局
refusal-no-workshop = 导出的游戏没有工坊
refusal-host-only = 只有房主可以这样做
refusal-busy = 等待处理的请求太多
refusal-look-first = 这可能会显示你的席位不应知道的信息
refusal-mod-name = 模组名称必须以字母 a 到 z 开头
refusal-mod-exists = 已有名为 { $name } 的模组
refusal-no-own-mod = 这需要一个依赖本游戏的自有模组
refusal-file-changed = { $file } 在本页面读取之后已被修改，因此没有写入任何内容
refusal-needs-name = 名称必须包含文字或数字
refusal-scenario-exists = 你的模组已有名为 { $name } 的剧本
refusal-tiled = { $file } 需要在 Tiled 中编辑
refusal-custom-map = 使用 --map 指定地图的对局无法这样做
refusal-stale = 对局已经变化
refusal-bad-request = 请求无效：{ $error }
refusal-mod-failed = 模组出错

## The engine's fields, and strings that a match stores

text-unload = 卸载
text-put-a-passenger-down-on-a-cell-beside = 把一名乘员放到载具旁边的格子上。
field-charge = 蓄力
field-max_hp = 生命
field-move = 移动力
field-actions = 行动数
field-sight = 视野
field-speed = 速度
text-seat-n = { $n1 } 号位
text-seat-n-resigns = { $n1 } 号位认输
text-round-n-was-the-last = 第 { $n1 } 轮是最后一轮

## The kits in scripts/

text-p-breaks = { $p1 } 损坏了。
text-move-which-item = 要调换哪件道具？
text-everybody-is-ready = 大家都准备好了。
text-spare = 备用
text-who-takes-p = { $p1 } 交给谁？
text-it-replaces-p = 将换下 { $p1 }。
text-keep-it-as-a-spare = 留作备用。
text-what-will-you-buy = 要买点什么？
text-what-will-you-sell = 要卖点什么？
text-that-will-be-all = 就这些吧。
text-i-have-something-to-sell = 我有东西要卖。
text-it-sells-for-n = 可卖 { $n1 }。
text-it-is-sold-out = 已经卖完了
text-you-are-n-short-of-the-price = 钱还差 { $n1 }
text-you-have-nothing-that-the-shop-wants = 你没有商店想收的东西
text-who-goes = 派谁出战？
text-this-one-always-goes = 该成员必须出战
text-where-do-i-start-decline-and-the-rest = 我从哪里出发？若放弃选择，其余的人就依次列队。

trouble-autosave = 对局未能自动保存：{ $reason }
trouble-watch = 模组的修改要在手动重新加载后才会生效：{ $reason }
