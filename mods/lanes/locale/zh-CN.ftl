mod = 阵线
    .description = 布阵对战：双方暗中部署六名英雄，技能按站位选取目标。

## Fighters

kind-warden = 守卫
    .description = 身披重甲的铁壁，盾击能让敌人失去一个回合。
kind-lancer = 枪骑士
    .description = 贯穿正对面一列的所有敌人。
kind-reaver = 掠夺者
    .description = 横扫最近的一整排。
kind-houndmaster = 驯犬师
    .description = 召来猎犬，与她同守一个位置。
kind-herald = 传令官
    .description = 激励自己所在的一排。
kind-archer = 弓箭手
    .description = 向任意一排降下箭雨。
kind-bombardier = 炮手
    .description = 轰击一个位置上的所有人，再靠后也打得到。
kind-stormcaller = 唤雷者
    .description = 召来闪电，落在何处全凭天意。
kind-mender = 医者
    .description = 治疗伤势最重的友军。
kind-stalker = 潜猎者
    .description = 了结最虚弱的敌人，无论它藏在哪里。
kind-hound = 猎犬
    .description = 与召唤者并肩作战。

## Terrain

terrain-ground = 阵位

## Skills and commands

ability-strike = 攻击
    .description = 攻击最近一个有人的排中的一名敌人。
ability-stagger = 震慑
    .description = 攻击最近一排的一名敌人，使其失去下个回合。
ability-impale = 穿刺
    .description = 攻击正对面一列的所有敌人。
ability-sweep = 横扫
    .description = 攻击最近一排的所有敌人。
ability-volley = 箭雨
    .description = 攻击你所选一排的所有敌人。
ability-shell = 炮击
    .description = 攻击敌方任意一个位置上的所有人。
ability-storm = 雷暴
    .description = 随机攻击三名不同的敌人。
ability-ambush = 伏击
    .description = 攻击生命最低的敌人。
ability-mend = 治疗
    .description = 治疗剩余生命比例最低的友军。
ability-rally = 鼓舞
    .description = 使自己所在一排的所有友军振奋。
ability-whistle = 呼哨
    .description = 召唤一只猎犬到自己的位置，每个位置最多两只。
ability-deploy = 部署
    .description = 将一名英雄放到己方区域的一个位置上。
ability-auto = 自动战斗
    .description = 让己方自动打完这场战斗。

## Statuses

status-veiled = 隐蔽
    .description = 双方都看不到对方的英雄。
status-out_of_place = 站位不当
    .description = 没有站在适合自己的一排，攻击减半。
status-staggered = 踉跄
    .description = 失去下个回合。
status-emboldened = 振奋
    .description = 攻击提高三分之一。

## AIs

ai-marshal = 元帅
    .description = 让每名英雄各就其位，集中火力逐个击破。
ai-strategist = 军师
    .description = 与元帅相同，但偏爱胜率最高的英雄。

## Fields

field-attack = 攻击
field-armour = 护甲
field-post = 站位
field-side = 阵营
field-column = 列
field-zone = 区域
field-lanes = 各排
field-fighters = 参战者
field-auto = 自动战斗

## Events

event-revealed = { $seat } 号位在位置 { $cell } 派出了 { $piece }。

## Objectives, endings and messages

text-place-six-heroes-unseen-then-defeat-every-hero = 暗中部署六名英雄，然后击败对方的所有英雄。
text-the-last-hero-of-a-side-has-fallen = 一方的英雄已全部阵亡
text-place-hero-n-of-n = 部署第 { $n1 } 名英雄（共 { $n2 } 名）。
text-that-is-not-your-side-of-the-field = 那里不是己方区域
text-there-is-no-room-for-that-hero-there = 那里容不下这名英雄
text-the-front-lane-shields-it = 它有前排掩护
text-the-middle-lane-shields-it = 它有中排掩护
text-no-enemy-stands-there = 那里没有敌人
text-no-enemy-stands-in-the-opposite-column = 正对面的一列没有敌人
text-no-enemy-is-in-the-front-lane = 前排没有敌人
text-no-enemy-is-in-the-back-lane = 后排没有敌人
text-no-ally-is-hurt = 没有友军受伤
text-a-position-has-room-for-n-hounds = 每个位置最多容纳 { $n1 } 只猎犬
text-front = 前排
text-back = 后排
text-none = 无
text-the-match-is-veiled = 双方开始暗中部署。
text-the-match-is-no-longer-veiled = 双方亮出了阵容。

## Heroes as words of a command

text-warden = { kind-warden }
text-lancer = { kind-lancer }
text-reaver = { kind-reaver }
text-houndmaster = { kind-houndmaster }
text-herald = { kind-herald }
text-archer = { kind-archer }
text-bombardier = { kind-bombardier }
text-stormcaller = { kind-stormcaller }
text-mender = { kind-mender }
text-stalker = { kind-stalker }

## Panels

text-heroes = 英雄
text-seat-n-n-standing = { $n1 } 号位：{ $n2 } 人存活
text-seat-n-n-standing-fighting-by-itself = { $n1 } 号位：{ $n2 } 人存活，自动战斗中
text-warden-front-lane-n-health-n-attack-n = 守卫（前排）：生命 { $n1 }，攻击 { $n2 }，护甲 { $n3 }，速度 { $n4 }
text-lancer-front-lane-n-health-n-attack-n = 枪骑士（前排）：生命 { $n1 }，攻击 { $n2 }，护甲 { $n3 }，速度 { $n4 }
text-reaver-front-lane-n-health-n-attack-n = 掠夺者（前排）：生命 { $n1 }，攻击 { $n2 }，护甲 { $n3 }，速度 { $n4 }
text-houndmaster-front-lane-n-health-n-attack-n = 驯犬师（前排）：生命 { $n1 }，攻击 { $n2 }，护甲 { $n3 }，速度 { $n4 }
text-herald-front-lane-n-health-n-attack-n = 传令官（前排）：生命 { $n1 }，攻击 { $n2 }，护甲 { $n3 }，速度 { $n4 }
text-archer-back-lane-n-health-n-attack-n = 弓箭手（后排）：生命 { $n1 }，攻击 { $n2 }，护甲 { $n3 }，速度 { $n4 }
text-bombardier-back-lane-n-health-n-attack-n = 炮手（后排）：生命 { $n1 }，攻击 { $n2 }，护甲 { $n3 }，速度 { $n4 }
text-stormcaller-back-lane-n-health-n-attack-n = 唤雷者（后排）：生命 { $n1 }，攻击 { $n2 }，护甲 { $n3 }，速度 { $n4 }
text-mender-back-lane-n-health-n-attack-n = 医者（后排）：生命 { $n1 }，攻击 { $n2 }，护甲 { $n3 }，速度 { $n4 }
text-stalker-back-lane-n-health-n-attack-n = 潜猎者（后排）：生命 { $n1 }，攻击 { $n2 }，护甲 { $n3 }，速度 { $n4 }
