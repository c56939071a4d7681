mod = 四子棋
    .description = 示例：一条以数字为参数的指令，该数字表示一列。
kind-disc = 棋子
terrain-ground = 棋格
ability-drop = 落子
    .description = 将一枚棋子投入一列，列号从 0 算起。
field-column_0 = 第 0 列
field-column_1 = 第 1 列
field-column_2 = 第 2 列
field-column_3 = 第 3 列
field-column_4 = 第 4 列
field-column_5 = 第 5 列
field-column_6 = 第 6 列

## The objective and endings

text-get-four-discs-in-a-line = 将四枚棋子连成一线。
text-four-in-a-line = 四子连线
text-the-board-is-full = 棋盘已满
