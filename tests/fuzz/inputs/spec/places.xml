<BlockLangDef><BlockGenus name="both" kind="command" category="step" drawer="control" label="{value}">
<description>Clauses.</description><Socket name="value"/>
<Expansion>abs($value); @print($value);</Expansion></BlockGenus>
<BlockGenus name="arms" kind="command" category="case" drawer="control" label="{value} {body}">
<description>Cases.</description><Socket name="value"/><Stack name="body" open="yes"/>
<Expansion>case $value: $body break; default: break;</Expansion></BlockGenus>
<BlockGenus name="table" kind="command" category="global" drawer="control" label="{value}">
<description>Globals.</description><Socket name="value"/>
<Expansion>int $table[$value]; struct S { int x; };</Expansion></BlockGenus></BlockLangDef>
