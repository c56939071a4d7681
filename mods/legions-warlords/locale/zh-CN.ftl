mod = 战争领主
    .description = 为《军团》加入冲锋，并给每支军队一位统帅；统帅阵亡即告战败。

## Definitions

kind-warlord = 战争领主
    .description = 统领由单个生物组成的军队。
kind-old_guard = 老近卫军
    .description = 统领由多支部队组成的军队。
status-commanding = 统帅
    .description = 两格内的友军防御 +2。它一旦阵亡，己方即告战败。
status-charging = 冲锋
    .description = 本次攻击时攻击 +4。

## Endings

text-the-enemy-s-leader-has-fallen = 敌方统帅已阵亡
