mod = 突破棋
    .description = 示例：一条带两个参数的指令，以及会移动和吃子的棋子。
kind-pawn = 兵
terrain-ground = 方格
ability-move = 移动
    .description = 将一个兵向前移动一行。兵只能斜着吃子。

## The objective and endings

text-get-a-pawn-to-the-far-row-or = 让一个兵到达对方底线，或吃光对方的兵。
text-a-pawn-has-broken-through = 有兵突破了防线
text-every-enemy-pawn-is-captured = 对方的兵已被吃光
