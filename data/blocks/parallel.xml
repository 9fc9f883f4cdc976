<?xml version="1.0" encoding="UTF-8"?>
<!-- The parallel loop and its optimisations. codegen/parallel gives them their meaning. -->
<BlockLangDef>
  <BlockDrawer name="parallel" label="Parallel loops" color="#5a50c8">
    <Entry>@parallel([@range(i, 0, ?)]) {} {}</Entry>
    <Entry>@parallel([@range(row, 0, ?), @range(col, 0, ?)]) {} {}</Entry>
    <Entry>@optimise;</Entry>
    <Entry>@threads-per-block(16, 16);</Entry>
    <Entry>@tile;</Entry>
    <Entry>@outputs-per-thread(4, 4);</Entry>
    <Entry>@constant-memory;</Entry>
    <Entry>@unroll-loops;</Entry>
    <Entry>@wide-loads;</Entry>
    <Entry>@distribute;</Entry>
    <Entry more="yes">@prefetch;</Entry>
    <Entry more="yes">@range(layer, 0, ?);</Entry>
  </BlockDrawer>

  <BlockGenus name="parallel" kind="command" side="host" scope="yes" loop="yes" drawer="parallel" label="in parallel for each {ranges} {body} optimisations {options}">
    <description>Runs the blocks inside once for every index, each on its own GPU thread. Use host arrays: the kernel, the grid and the copies are written for you. No iteration may use what another writes, but sums, minimums, maximums and counts are fine.</description>
    <List name="ranges" category="range" min="1" max="3" description="the range"/>
    <Stack name="body"/>
    <Stack name="options" category="optimisation"/>
  </BlockGenus>
  <BlockGenus name="range" kind="command" category="range" declares="int" drawer="parallel" label="{name} from {from} below {to}">
    <description>One index of a parallel loop, which stops just before the limit. The last range runs along x, so give it the array's last index.</description>
    <Field name="name" kind="new-name" initial="i"/>
    <Socket name="from" sort="integer" description="the first value"/>
    <Socket name="to" sort="integer" description="the limit"/>
  </BlockGenus>

  <BlockGenus name="optimise" kind="command" category="optimisation" drawer="parallel" label="optimise for speed">
    <description>Picks optimisations from the way that the loop uses its arrays. Any other block that you clip on overrides its pick.</description>
  </BlockGenus>
  <BlockGenus name="threads-per-block" kind="command" category="optimisation" drawer="parallel" opencl="work-group size" label="threads per block {values}">
    <description>The shape of each block of threads, in the order x, y, z. The loop's last range runs along x.</description>
    <List name="values" sort="integer" style="times" min="1" max="3" description="the number of threads"/>
  </BlockGenus>
  <BlockGenus name="distribute" kind="command" category="optimisation" drawer="parallel" label="distribute {name} [over {grid} blocks] [in chunks of {count}]">
    <description>Starts fewer threads than iterations, and shares the work out. Block gives each thread one long stretch, cyclic deals iterations out like cards, and block-cyclic deals out chunks. Cyclic keeps neighbouring threads on neighbouring elements.</description>
    <Field name="name" kind="choice">
      <Choice value="cyclic" label="cyclic"/>
      <Choice value="block" label="block"/>
      <Choice value="block_cyclic" label="block-cyclic"/>
    </Field>
    <Socket name="grid" sort="integer" optional="yes" description="the number of blocks"/>
    <Socket name="count" sort="integer" optional="yes" description="the size of a chunk"/>
  </BlockGenus>
  <BlockGenus name="tile" kind="command" category="optimisation" drawer="parallel" opencl="local memory" label="tile in shared memory [{count} steps deep]">
    <description>Each block loads the part of an array that its threads need into shared memory, once and together. A stencil's tile has a halo. A long inner loop is cut into slices, each so many steps deep.</description>
    <Socket name="count" sort="integer" optional="yes" description="the depth of a slice"/>
  </BlockGenus>
  <BlockGenus name="prefetch" kind="command" category="optimisation" drawer="parallel" label="prefetch the next tile">
    <description>Loads the next slice of a tiled inner loop while the threads work on this one, so that they do not wait for memory. It takes twice the shared memory.</description>
  </BlockGenus>
  <BlockGenus name="outputs-per-thread" kind="command" category="optimisation" drawer="parallel" label="outputs per thread {values}">
    <description>Each thread works out several elements, in the order x, y, z. What they have in common is loaded once and kept in registers.</description>
    <List name="values" sort="integer" style="times" min="1" max="3" description="the number of outputs"/>
  </BlockGenus>
  <BlockGenus name="constant-memory" kind="command" category="optimisation" drawer="parallel" label="small arrays in constant memory">
    <description>Puts small arrays that every thread reads in step, such as a filter's mask, in constant memory.</description>
  </BlockGenus>
  <BlockGenus name="unroll-loops" kind="command" category="optimisation" drawer="parallel" label="unroll inner loops by {unroll}">
    <description>Writes out several rounds of each inner loop one after another. A short loop of a fixed length is written out in full.</description>
    <Field name="unroll" kind="choice" initial="4" values="2 4 8 16 32"/>
  </BlockGenus>
  <BlockGenus name="wide-loads" kind="command" category="optimisation" drawer="parallel" label="wide loads">
    <description>Each thread loads and stores up to four neighbouring elements with one instruction, as a float4 or its kin.</description>
  </BlockGenus>
</BlockLangDef>
