<BlockLangDef><BlockGenus name="each" kind="command" scope="yes" loop="yes" declares="$type" generic="array" drawer="control" label="{type} {name} {array} {unroll} {body}">
<description>A loop.</description>
<Field name="type" kind="type" initial="float"/><Field name="name" kind="new-name" initial="x"/>
<Socket name="array" sort="host-array" written="yes"/><Field name="unroll" kind="choice" values="none all"/><Stack name="body"/>
<Expansion if-rank="1">for (int $i = 0; $i != @length($array); $i++) unroll($unroll) { $type $name = $array[$i]; $body }</Expansion>
</BlockGenus></BlockLangDef>
