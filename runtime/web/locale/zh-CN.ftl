## Everywhere

close = 关闭
cancel = 取消
continue = 继续
skip = 跳过
yes = 是
no = 否
language = 语言
seat = { $seat } 号位
round = 第 { $round } 轮
offline = 连接已断开，正在重试……
denied = 此链接已失效
    .detail = 对局已结束，或该席位打开的窗口过多。请向房主索取链接。
problems = 模组出错
    .waiting = 对局正在等待。保存修正后的文件即可继续。
    .guest = 房主修正后对局即可继续。
reload = 重新加载模组
    .unchanged = 规则已是最新。
reloaded = 已重新加载 { $files }

## The lobby

tagline = 可以边玩边改的回合制游戏。
resume = 返回对局
play = 开始
scenario = 剧本
seats = 席位
    .plus = 增加席位
    .minus = 减少席位
seed = 种子
    .random = 随机
    .detail = 一个整数。种子相同，掷骰结果就相同。
mods = 模组
    .needs = 需要 { $mods }
    .conflicts = 与 { $mods } 冲突
install = 将 zip 拖到此处或点击选择以安装
    .done = 已安装 { $name }
    .large = 模组包不能超过 { $size } MB
saves = 继续游戏
    .automatic = 自动存档
    .over = 已结束
guest = 访客
    .away = 访客（离线）
    .open = 对局开始后，每位访客会得到一个链接。
    .closed = 访客链接仅在本机有效。若要让其他设备加入，请用 --listen 0.0.0.0 运行 turnwright。
player-human = 玩家
player-guest = 访客（通过链接）
player-ai = 电脑
player-random = 随机行动
player-easy = 电脑（简单）
player-normal = 电脑（普通）
player-hard = 电脑（困难）
player-mcts = 树搜索

## A match

you = 你
match = 对局
menu = 菜单
undo = 撤销
redo = 重做
danger = 显示敌方威胁范围
mute = 静音
unmute = 取消静音
hint = 提示
next-piece = 下一个棋子
zoom =
    .plus = 放大
    .minus = 缩小
    .fit = 显示整个棋盘
turn = { $seat } 号位的回合
    .yours = 你的回合
over = 对局已结束。
result = 查看结果
no-target = 此处没有可选的目标
verb-end = 结束回合
verb-wait = 待命
verb-move = 移动
verb-decline = 放弃
guide =
    .select = 选择一个棋子。
    .move = 选择要前往的格子，或要攻击的敌人。
    .act = 选择目标或技能。
    .target = 选择目标。
    .confirm = 在下方确认，或另作选择。
    .turn = 轮到你了。请选择格子。
    .table = 轮到你了。你可以：{ $verbs }
    .done = 所有棋子均已行动，请结束回合。
    .waiting = { $seat } 号位正在行动……
    .away = 等待 { $seat } 号位的访客加入……
end =
    .idle = 还有 { $count } 个棋子可以行动
    .detail = { $names }尚未行动，仍要结束回合吗？

## Cards and forecasts

health = 生命 { $hp }
bonus = 永久加成
carried = 携带
range = 射程 { $range }
cooldown = 每 { $rounds } 轮一次
ready-in = 第 { $round } 轮可用
turns = 剩余 { $turns } 回合
cost = 移动消耗 { $cost }
impassable = 无法通行
opaque = 阻挡视线
damage = 伤害
kill = 击杀率 { $percent }%
dies = 阵亡率 { $percent }%
counter = 会受到反击
    .none = 无反击
forecast =
    .more = 另有 { $count } 个。
    .interrupted = 随后可能需要选择，其结果不在预测之内。
    .hidden = 你看不到的信息可能改变结果。
    .owner = { $seat ->
        [0] 变为中立
       *[other] 归属 { $seat } 号位
    }
    .sampled = 根据 { $runs } 次模拟估算。

## Dialogs

save = 保存
saved = 已保存为 { $name }
replay = 回放
    .back = 上一步
    .forward = 下一步
    .pause = 暂停
resign = 认输
    .sure = 确定认输吗？
    .detail = 你将放弃自己的席位。
rematch = 再来一局
lobby = 大厅
next-chapter = 下一章
pace = 动画
    .slow = 慢
    .normal = 正常
    .fast = 快
    .instant = 关闭
invite = 邀请访客
    .detail = 把链接发给对应的访客。持有链接即可入座，断线后再次打开即可重连。
    .copy = 复制
    .copied = 链接已复制
    .seat = 把 { $seat } 号位交给访客
handover = 请把屏幕交给 { $seat } 号位
    .detail = 只有你能看的内容已隐藏。
    .ready = 准备好了
ending =
    .victory = 胜利
    .defeat = 失败
    .draw = 平局
    .won = { $seats } 号位获胜
    .length = { $rounds } 轮 · { $commands } 条指令
rules = 规则
    .zones = 走到敌人身旁会立即结束移动。
    .limit = 对局最多进行 { $rounds } 轮。
    .commands = 指令
    .pieces = 棋子
    .terrain = 地形
    .statuses = 状态
    .keys = 按键
    .mods = 使用中的模组：{ $mods }
order-sides = 在你的回合，每个棋子都可以先移动再行动。
order-initiative = 每个棋子各有自己的回合，速度快的先行动。
order-seats = 各席位轮流下达一条指令。
key-arrows = ← ↑ ↓ →
    .does = 移动光标
key-enter = Enter
    .does = 选择或确认
key-digits = 1–9
    .does = 选择技能
key-escape = Esc
    .does = 取消
key-n = N
    .does = 下一个棋子
key-e = E
    .does = 结束回合
key-t = T
    .does = 显示敌方威胁
key-h = H
    .does = 提示
key-z = Z, Y
    .does = 撤销、重做
key-space = 空格
    .does = 跳过动画
key-zoom = + − 0
    .does = 放大、缩小、适应窗口

## The log

log-used =
    { $aimed ->
        [yes] { $piece }：{ $ability } → { $args }
       *[no] { $piece }：{ $ability }
    }
log-step = { $piece } 移动到 { $to }。
log-unseen = 未知的牌或棋子
log-piled =
    { $seat ->
        [none] { $piece } 进入{ $pile }。
       *[other] { $piece } 进入 { $seat } 号位的{ $pile }。
    }
log-stopped = { $piece } 在 { $cell } 被拦下。
log-placed = { $piece } 被移到 { $to }。
log-spawned = { $piece } 出现在 { $to }。
log-damaged = { $piece } 受到 { $amount } 点伤害（剩余 { $hp }）。
log-healed = { $piece } 恢复 { $amount } 点生命（现为 { $hp }）。
log-died = { $piece } 阵亡。
log-removed = { $piece } 被移除。
log-status_added = { $piece } 获得状态：{ $status }。
log-status_removed = { $piece } 失去状态：{ $status }。

## The engine's fields and sentences

field-max_hp = 生命
field-move = 移动力
field-actions = 行动数
field-sight = 视野
field-speed = 速度
text-seat-n = { $n1 } 号位
text-seat-n-resigns = { $n1 } 号位认输
text-p-needs-n-points-to-reach-n-n = { $p1 } 到达 { $n2 },{ $n3 } 需要 { $n1 } 点移动力，现有 { $n4 } 点
text-p-has-no-way-to-n-n-terrain = { $p1 } 无法到达 { $n1 },{ $n2 }：被地形、棋子或控制区阻挡
text-p-cannot-stand-on-n-n-which-is = { $p1 } 不能停在 { $n1 },{ $n2 } 的地形上
text-p-is-at-distance-n-from-p-and = { $p1 } 与 { $p2 } 相距 { $n1 } 格，不在射程内
text-n-n-is-at-distance-n-from-p = { $n1 },{ $n2 } 与 { $p1 } 相距 { $n3 } 格，不在射程内
text-p-has-no-line-of-sight-to-p = { $p1 } 看不到 { $p2 }
text-p-has-no-line-of-sight-to-n = { $p1 } 看不到 { $n1 },{ $n2 }
text-p-has-finished-its-turn = { $p1 } 已结束行动
text-p-has-no-action-left-this-round = { $p1 } 本轮已没有行动次数
text-it-is-not-your-turn = 还没轮到你
text-there-is-nothing-to-undo = 没有可撤销的指令
text-there-is-nothing-to-redo = 没有可重做的指令
text-another-player-has-played-since = 其他玩家已经行动
text-dice-were-rolled-or-something-was-revealed = 已掷骰或已揭示信息，无法撤销
text-the-match-is-over = 对局已结束
