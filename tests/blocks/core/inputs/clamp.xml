<BlockLangDef>
  <BlockDrawer name="course" label="Our course" color="#8a5a00">
    <Entry>@clamp(?, 0, 1)</Entry>
    <Entry>@repeat(10) {}</Entry>
  </BlockDrawer>

  <BlockGenus name="clamp" kind="value" sort="number" generic="value" drawer="course"
              label="keep {value} between {low} and {high}">
    <description>The value, or the nearer limit if it lies outside them.</description>
    <Socket name="value" sort="number" description="the value"/>
    <Socket name="low" sort="number" description="the lower limit"/>
    <Socket name="high" sort="number" description="the upper limit"/>
    <Expansion>clamp_$T($value, $low, $high)</Expansion>
  </BlockGenus>
  <Function name="clamp_$T">
    both $T clamp_$T($T value, $T low, $T high) { return min(max(value, low), high); }
  </Function>

  <BlockGenus name="repeat" kind="command" loop="yes" drawer="course" label="repeat {times} times {body}">
    <description>Runs the blocks inside a number of times.</description>
    <Socket name="times" sort="integer" description="the number of times"/>
    <Stack name="body"/>
    <Expansion>@count($round, 0, $times) { $body }</Expansion>
  </BlockGenus>
</BlockLangDef>
