<BlockLangDef><BlockGenus name="square" kind="value" sort="number" generic="value" drawer="maths" label="{value} {times} {more}">
<description>A value.</description>
<Socket name="value" sort="number"/><Socket name="times" optional="yes" default="2"/><List name="more" min="1" max="3"/>
<Expansion if-integer="value" folds="yes">$value * $value * $times</Expansion>
<Expansion if-empty="times">($T)max($more, sizeof(#value))</Expansion>
</BlockGenus></BlockLangDef>
