mod = 井字棋
    .description = 最小的示例：一个棋盘、一种棋子、一条指令和一种获胜方式。
kind-cross = 叉
kind-nought = 圈
terrain-ground = 方格
ability-mark = 落子
    .description = 在一个空格中画上你的记号。

## The objective and endings

text-get-three-marks-in-a-line = 将三个记号连成一线。
text-three-in-a-line = 三子连线
text-the-board-is-full = 棋盘已满
