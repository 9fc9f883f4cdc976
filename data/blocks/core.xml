<?xml version="1.0" encoding="UTF-8"?>
<!-- The blocks whose meaning is an operation of blocks/language/cb-op.h. -->
<BlockLangDef>
  <BlockDrawer name="kernels" label="Kernels" color="#1f8a4c"/>
  <BlockDrawer name="threads" label="Threads" color="#2cc0c9"/>
  <BlockDrawer name="memory" label="Memory" color="#8659d8"/>
  <BlockDrawer name="control" label="Control" color="#ffbe2e"/>
  <BlockDrawer name="maths" label="Maths" color="#2f74dc"/>
  <BlockDrawer name="variables" label="Variables" color="#ff9552"/>
  <BlockDrawer name="functions" label="Functions" color="#cf3a84"/>
  <BlockDrawer name="host" label="Input, output" color="#62748c"/>

  <!-- Structure -->

  <BlockGenus name="hole" op="hole" kind="value" drawer="host" label="">
    <description>An empty socket. Drop a block here, or type a formula.</description>
  </BlockGenus>
  <BlockGenus name="unknown" op="unknown" kind="command" drawer="host" label="?">
    <description>A block that this cuBlocks does not know. It comes from a newer version, or from a block file that is not installed here. Saving keeps it as it is.</description>
  </BlockGenus>
  <BlockGenus name="program" op="program" kind="hat" category="none" drawer="host" label="{body}">
    <description>Everything on the canvas.</description>
    <Stack name="body" category="top"/>
  </BlockGenus>
  <BlockGenus name="loose" op="loose" kind="hat" drawer="host" label="{body}">
    <description>Blocks that belong to no function. They generate nothing.</description>
    <Stack name="body" category="any"/>
  </BlockGenus>
  <BlockGenus name="main" op="main" kind="hat" side="host" drawer="functions" label="main program [with {parameters}] {body}">
    <description>The program starts here, on the host (the CPU). It prepares the data, launches kernels and reads the results.</description>
    <List name="parameters" category="parameter" max="2" description="the parameters"/>
    <Stack name="body"/>
  </BlockGenus>
  <BlockGenus name="kernel" op="kernel" kind="hat" side="device" drawer="kernels" label="kernel {name} {parameters} [launch bounds {bounds}] {body}">
    <description>A function that every thread of a grid runs at once, on the device (the GPU). Launch bounds promise the most threads a block will have, and may ask for a number of blocks on each multiprocessor.</description>
    <Field name="name" kind="new-name" initial="my_kernel"/>
    <List name="parameters" category="parameter" max="255" description="the parameters"/>
    <List name="bounds" sort="integer" max="2" description="the launch bound"/>
    <Stack name="body"/>
  </BlockGenus>
  <BlockGenus name="function" op="function" kind="hat" drawer="functions" label="{side} function {type} {name} {parameters} {body}">
    <description>Your own function. A host function is called from the main program, and a device function from a kernel.</description>
    <Field name="side" kind="choice">
      <Choice value="host" label="host"/>
      <Choice value="device" label="device"/>
      <Choice value="both" label="host and device"/>
    </Field>
    <Field name="type" kind="type" initial="void"/>
    <Field name="name" kind="new-name" initial="my_function"/>
    <List name="parameters" category="parameter" max="255" description="the parameters"/>
    <Stack name="body"/>
  </BlockGenus>
  <BlockGenus name="parameter" op="parameter" kind="command" category="parameter" drawer="variables" label="{type} {name} [{extents}] [{restrict}]">
    <description>A value or an array that the caller hands over. Leave the length of an array's rows empty and it travels with the array. An array that overlaps no other lets the compiler make faster code.</description>
    <Field name="type" kind="type" initial="int"/>
    <Field name="name" kind="new-name" initial="x"/>
    <List name="extents" sort="integer" style="brackets" max="3" optional="yes" description="the size"/>
    <Field name="restrict" kind="choice">
      <Choice value="no" label="may overlap"/>
      <Choice value="yes" label="no overlap"/>
    </Field>
  </BlockGenus>
  <BlockGenus name="globals" op="globals" kind="hat" drawer="variables" label="settings and globals {body}">
    <description>Holds what every kernel and function can see: settings, constant arrays, structs and global variables.</description>
    <Stack name="body" category="global"/>
  </BlockGenus>
  <BlockGenus name="setting" op="setting" kind="command" category="global" drawer="variables" label="setting {type} {name} = {value}">
    <description>A named constant, such as a size. You can change it for one run without editing the program.</description>
    <Field name="type" kind="type" initial="int"/>
    <Field name="name" kind="new-name" initial="n"/>
    <Socket name="value" sort="number" description="the value"/>
  </BlockGenus>
  <BlockGenus name="struct" op="struct" kind="command" category="global" drawer="variables" label="struct {name} {body}">
    <description>A new type that groups several variables.</description>
    <Field name="name" kind="new-name" initial="Point"/>
    <Stack name="body" category="member"/>
  </BlockGenus>
  <BlockGenus name="enum" op="enum" kind="command" category="global" drawer="variables" label="numbered names {name} {body}">
    <description>Gives names to whole numbers, counting up from 0.</description>
    <Field name="name" kind="text"/>
    <Stack name="body" category="enumerator"/>
  </BlockGenus>
  <BlockGenus name="enumerator" op="enumerator" kind="command" category="enumerator" drawer="variables" label="{name} [= {value}]">
    <description>One numbered name. Without a value, it is one more than the name before it.</description>
    <Field name="name" kind="new-name" initial="FIRST"/>
    <Socket name="value" sort="integer" optional="yes" description="the value"/>
  </BlockGenus>
  <BlockGenus name="comment" op="comment" kind="command" category="statement global member enumerator case" drawer="host" label="// {text}">
    <description>Words for the reader. They appear in the code and do nothing.</description>
    <Field name="text" kind="text"/>
  </BlockGenus>
  <BlockGenus name="directive" op="directive" kind="command" drawer="host" label="#pragma {text}">
    <description>An OpenMP or ctocuda directive. It guides the search for parallel loops, and does nothing else.</description>
    <Field name="text" kind="text" initial="omp parallel for"/>
  </BlockGenus>

  <!-- Variables and memory -->

  <BlockGenus name="declare" op="declare" kind="command" category="statement global member start" drawer="variables" opencl="private, local and constant memory" label="[{space}] {type} {name} [{extents}] [= {value}]">
    <description>Makes a variable, or an array of a fixed size. In a kernel each thread has its own local one, the threads of a block share a shared one, and all threads can read a constant one.</description>
    <Field name="space" kind="choice">
      <Choice value="local" label="local"/>
      <Choice value="shared" label="shared"/>
      <Choice value="constant" label="constant"/>
      <Choice value="symbol" label="device global"/>
      <Choice value="managed" label="managed global"/>
      <Choice value="static" label="static"/>
      <Choice value="dynamic" label="dynamic shared"/>
    </Field>
    <Field name="type" kind="type" initial="int"/>
    <Field name="name" kind="new-name" initial="x"/>
    <List name="extents" sort="integer" style="brackets" max="3" optional="yes" description="the size"/>
    <Socket name="value" optional="yes" description="the first value"/>
  </BlockGenus>
  <BlockGenus name="array" op="array" kind="command" side="host" drawer="memory" opencl="buffer" label="{space} array {type} {name} {extents}">
    <description>Allocates an array. The CPU can use a host array and kernels a device array; both can use a managed one. Pinned host memory copies faster. The elements hold no value until you set them.</description>
    <Field name="space" kind="choice">
      <Choice value="host" label="host"/>
      <Choice value="device" label="device"/>
      <Choice value="managed" label="managed"/>
      <Choice value="pinned" label="pinned"/>
    </Field>
    <Field name="type" kind="type" initial="float"/>
    <Field name="name" kind="new-name" initial="a"/>
    <List name="extents" sort="integer" style="brackets" min="1" max="3" description="the size"/>
  </BlockGenus>
  <BlockGenus name="name" op="name" kind="value" sort="place" drawer="variables" label="{name}">
    <description>The value of a variable, array, parameter or setting.</description>
    <Field name="name" kind="name" initial="x"/>
  </BlockGenus>
  <BlockGenus name="assign" op="assign" kind="action" category="statement start step" drawer="variables" label="{target} {operator} {value}">
    <description>Stores a value in a variable or an element, or combines it with what is there.</description>
    <Socket name="target" sort="place" description="what to change"/>
    <Field name="operator" kind="choice" values="= += -= *= /= %= &amp;= |= ^= &lt;&lt;= &gt;&gt;="/>
    <Socket name="value" description="the new value"/>
  </BlockGenus>
  <BlockGenus name="increment" op="increment" kind="action" category="statement start step" drawer="variables" label="{target} {operator} [{order}]">
    <description>Adds or subtracts one. Used as a value, it gives the old value, or the new one if it acts first.</description>
    <Socket name="target" sort="place" description="what to change"/>
    <Field name="operator" kind="choice" values="++ --"/>
    <Field name="order" kind="choice">
      <Choice value="postfix" label="afterwards"/>
      <Choice value="prefix" label="first"/>
    </Field>
  </BlockGenus>
  <BlockGenus name="index" op="index" kind="value" sort="place" drawer="memory" label="{value} {indices}">
    <description>One element of an array. Counting starts at 0, and the row comes before the column.</description>
    <Socket name="value" sort="array" description="the array"/>
    <List name="indices" sort="integer" style="brackets" min="1" max="3" description="the index"/>
  </BlockGenus>
  <BlockGenus name="member" op="member" kind="value" sort="place" drawer="variables" label="{value} . {name}">
    <description>One part of a struct or vector, such as the x of a float4.</description>
    <Socket name="value" description="the struct"/>
    <Field name="name" kind="name" initial="x"/>
  </BlockGenus>
  <BlockGenus name="address" op="address" kind="value" sort="array" drawer="memory" label="&amp; {value}">
    <description>A pointer to a variable or an element: where it is, not what it holds.</description>
    <Socket name="value" sort="place" description="what to point to"/>
  </BlockGenus>
  <BlockGenus name="dereference" op="dereference" kind="value" sort="place" drawer="memory" label="* {value}">
    <description>What a pointer points to.</description>
    <Socket name="value" sort="array" description="the pointer"/>
  </BlockGenus>
  <BlockGenus name="length" op="length" kind="value" sort="integer" drawer="memory" label="{axis} of {value}">
    <description>How many elements an array has, in all or along one dimension.</description>
    <Socket name="value" sort="array" description="the array"/>
    <Field name="axis" kind="choice">
      <Choice value="all" label="length"/>
      <Choice value="0" label="first size"/>
      <Choice value="1" label="second size"/>
      <Choice value="2" label="third size"/>
    </Field>
  </BlockGenus>
  <BlockGenus name="copy" op="copy" kind="command" side="host" drawer="memory" opencl="write, read or copy a buffer" label="memcpy {direction} {target} ← {value} [first {count} elements]">
    <description>Copies a whole array into another. A kernel cannot see host memory, so inputs are copied to the device and results back to the host.</description>
    <Field name="direction" kind="choice">
      <Choice value="to_device" label="to device"/>
      <Choice value="to_host" label="to host"/>
      <Choice value="on_device" label="within device"/>
    </Field>
    <Socket name="target" sort="array" written="yes" description="the array to copy into"/>
    <Socket name="value" sort="array" description="the array to copy from"/>
    <Socket name="count" sort="integer" optional="yes" description="the number of elements"/>
  </BlockGenus>
  <BlockGenus name="clear" op="clear" kind="command" side="host" drawer="memory" label="clear {target}">
    <description>Sets every element of a host or device array to zero.</description>
    <Socket name="target" sort="array" written="yes" description="the array"/>
  </BlockGenus>
  <BlockGenus name="free" op="free" kind="command" side="host" drawer="memory" label="free {target}">
    <description>Gives an array's memory back. The array cannot be used afterwards.</description>
    <Socket name="target" sort="array" description="the array"/>
  </BlockGenus>
  <BlockGenus name="swap" op="swap" kind="command" drawer="variables" label="swap {left} and {right}">
    <description>Exchanges two values, or two allocated arrays of one size. Swapping arrays copies nothing.</description>
    <Socket name="left" sort="place" description="the first thing to swap"/>
    <Socket name="right" sort="place" description="the second thing to swap"/>
  </BlockGenus>
  <BlockGenus name="size-of-type" op="size-of-type" kind="value" sort="integer" drawer="memory" label="bytes in {type}">
    <description>How many bytes one value of a type takes.</description>
    <Field name="type" kind="type" initial="float"/>
  </BlockGenus>
  <BlockGenus name="size-of" op="size-of" kind="value" sort="integer" drawer="memory" label="bytes in {value}">
    <description>How many bytes a variable or a fixed-size array takes.</description>
    <Socket name="value" description="what to measure"/>
  </BlockGenus>
  <BlockGenus name="construct" op="construct" kind="value" drawer="variables" label="make {type} {values}">
    <description>Builds a vector, a dim3 or a struct from its parts.</description>
    <Field name="type" kind="type" initial="float2"/>
    <List name="values" description="the part"/>
  </BlockGenus>
  <BlockGenus name="initializer" op="initializer" kind="value" drawer="variables" label="values {values}">
    <description>The first values of an array or a struct, in order. Those left out are zero.</description>
    <List name="values" description="the value"/>
  </BlockGenus>

  <!-- Kernels and threads -->

  <BlockGenus name="cover" op="cover" kind="command" side="host" family="launch" drawer="kernels" opencl="NDRange" label="launch {name} {arguments} to cover {grid} in blocks of {threads} [shared bytes {shared}] [in stream {stream}]">
    <description>Starts a kernel with enough blocks to give every element a thread. The last block may have threads to spare, so the kernel must check its index. Sizes are in the order x, y, z.</description>
    <Field name="name" kind="name" initial="my_kernel"/>
    <List name="arguments" description="the argument"/>
    <List name="grid" sort="integer" style="times" min="1" max="3" description="the size to cover"/>
    <List name="threads" sort="integer" style="times" min="1" max="3" description="the threads in a block"/>
    <Socket name="shared" sort="integer" optional="yes" description="the bytes of dynamic shared memory"/>
    <Socket name="stream" optional="yes" description="the stream"/>
  </BlockGenus>
  <BlockGenus name="launch" op="launch" kind="command" side="host" family="launch" drawer="kernels" opencl="NDRange" label="launch {name} {arguments} on {grid} blocks of {threads} threads [shared bytes {shared}] [in stream {stream}]">
    <description>Starts a kernel on a grid of blocks, each of at most 1024 threads. Sizes are in the order x, y, z.</description>
    <Field name="name" kind="name" initial="my_kernel"/>
    <List name="arguments" description="the argument"/>
    <List name="grid" style="times" min="1" max="3" description="the number of blocks"/>
    <List name="threads" style="times" min="1" max="3" description="the threads in a block"/>
    <Socket name="shared" sort="integer" optional="yes" description="the bytes of dynamic shared memory"/>
    <Socket name="stream" optional="yes" description="the stream"/>
  </BlockGenus>
  <BlockGenus name="thread" op="thread" kind="value" sort="integer" side="device" drawer="threads" opencl="work-item and work-group ids and sizes" label="{name} {axis}">
    <description>Where this thread is. The thread index counts within its block, and the block index within the grid. Block size is in threads, and grid size in blocks.</description>
    <Field name="name" kind="choice">
      <Choice value="threadIdx" label="thread index"/>
      <Choice value="blockIdx" label="block index"/>
      <Choice value="blockDim" label="block size"/>
      <Choice value="gridDim" label="grid size"/>
    </Field>
    <Field name="axis" kind="choice" values="x y z"/>
  </BlockGenus>

  <!-- Control -->

  <BlockGenus name="if" op="if" kind="command" family="branch" drawer="control" label="if {condition} {body}">
    <description>Runs the blocks inside only when the condition holds.</description>
    <Socket name="condition" sort="condition" description="the condition"/>
    <Stack name="body"/>
  </BlockGenus>
  <BlockGenus name="if-else" op="if" kind="command" family="branch" drawer="control" label="if {condition} {body} else {else}">
    <description>Runs the first stack when the condition holds, and the second when it does not.</description>
    <Socket name="condition" sort="condition" description="the condition"/>
    <Stack name="body"/>
    <Stack name="else"/>
  </BlockGenus>
  <BlockGenus name="while" op="while" kind="command" family="branch" drawer="control" label="while {condition} {body}">
    <description>Repeats the blocks inside for as long as the condition holds.</description>
    <Socket name="condition" sort="condition" description="the condition"/>
    <Stack name="body"/>
  </BlockGenus>
  <BlockGenus name="do" op="do" kind="command" family="branch" drawer="control" label="do {body} while {condition}">
    <description>Runs the blocks inside once, and again for as long as the condition holds.</description>
    <Stack name="body"/>
    <Socket name="condition" sort="condition" description="the condition"/>
  </BlockGenus>
  <BlockGenus name="for" op="for" kind="command" drawer="control" label="for {start} while {condition} next {step} [unroll {unroll}] {body}">
    <description>C's general loop. It does the first part once, then repeats the blocks inside and the next part while the condition holds.</description>
    <List name="start" category="start" optional="yes" description="the start"/>
    <Socket name="condition" sort="condition" optional="yes" description="the condition"/>
    <List name="step" category="step" optional="yes" description="the step"/>
    <Field name="unroll" kind="choice" values="none all 1 2 4 8 16 32"/>
    <Stack name="body"/>
  </BlockGenus>
  <BlockGenus name="switch" op="switch" kind="command" drawer="control" label="switch on {value} {body}">
    <description>Jumps to the case that matches a whole number.</description>
    <Socket name="value" sort="integer" description="the value"/>
    <Stack name="body" category="case"/>
  </BlockGenus>
  <BlockGenus name="case" op="case" kind="command" category="case" drawer="control" label="case {values} {body}">
    <description>One case of a switch; with no value, it takes all the others. It runs on into the next case unless it ends with break.</description>
    <List name="values" sort="integer" description="the value"/>
    <Stack name="body"/>
  </BlockGenus>
  <BlockGenus name="scope" op="scope" kind="command" drawer="control" label="group {body}">
    <description>Groups blocks. Variables made inside end with the group.</description>
    <Stack name="body"/>
  </BlockGenus>
  <BlockGenus name="break" op="break" kind="command" terminator="yes" family="jump" drawer="control" label="break">
    <description>Leaves the innermost loop or switch.</description>
  </BlockGenus>
  <BlockGenus name="continue" op="continue" kind="command" terminator="yes" family="jump" drawer="control" label="continue">
    <description>Goes on to the next round of the innermost loop.</description>
  </BlockGenus>
  <BlockGenus name="return" op="return" kind="command" terminator="yes" family="jump" drawer="control" label="return [{value}]">
    <description>Leaves the function, with its result if it has one. In a kernel it ends this thread.</description>
    <Socket name="value" optional="yes" description="the result"/>
  </BlockGenus>
  <BlockGenus name="goto" op="goto" kind="command" side="host" terminator="yes" drawer="control" label="go to {name}">
    <description>Jumps forward to a label, usually to clean up after an error.</description>
    <Field name="name" kind="name" initial="done"/>
  </BlockGenus>
  <BlockGenus name="label" op="label" kind="command" side="host" drawer="control" label="label {name}">
    <description>Marks the place that a go-to block jumps to.</description>
    <Field name="name" kind="new-name" initial="done"/>
  </BlockGenus>
  <BlockGenus name="call" op="call" kind="action" category="statement start step" drawer="functions" label="{name} {arguments}">
    <description>Calls one of your functions, or a built-in function of C or CUDA.</description>
    <Field name="name" kind="name" initial="my_function"/>
    <List name="arguments" description="the argument"/>
  </BlockGenus>
  <BlockGenus name="evaluate" op="evaluate" kind="command" category="statement start step" drawer="functions" label="ignore {value}">
    <description>Works out a value and throws it away.</description>
    <Socket name="value" description="the value"/>
  </BlockGenus>

  <!-- Values -->

  <BlockGenus name="number" op="number" kind="value" sort="number" drawer="maths" label="{text}">
    <description>A number. 2 is an int, 2.0f a float and 2.0 a double; dividing two ints drops the fraction.</description>
    <Field name="text" kind="number" initial="0"/>
  </BlockGenus>
  <BlockGenus name="boolean" op="boolean" kind="value" sort="condition" drawer="maths" label="{text}">
    <description>True or false.</description>
    <Field name="text" kind="choice">
      <Choice value="true" label="true"/>
      <Choice value="false" label="false"/>
    </Field>
  </BlockGenus>
  <BlockGenus name="string" op="string" kind="value" sort="text" drawer="host" label="{text}">
    <description>A piece of text.</description>
    <Field name="text" kind="text"/>
  </BlockGenus>
  <BlockGenus name="arithmetic" op="binary" kind="value" family="binary" drawer="maths" label="{left} {operator} {right}">
    <description>Arithmetic. Dividing whole numbers drops the fraction, and % gives the remainder.</description>
    <Socket name="left" description="the left side"/>
    <Field name="operator" kind="choice" values="+ - * / %"/>
    <Socket name="right" description="the right side"/>
  </BlockGenus>
  <BlockGenus name="comparison" op="binary" kind="value" sort="condition" family="binary" drawer="maths" label="{left} {operator} {right}">
    <description>Compares two values. == asks whether they are equal, and != whether they differ.</description>
    <Socket name="left" description="the left side"/>
    <Field name="operator" kind="choice" values="&lt; &lt;= &gt; &gt;= == !="/>
    <Socket name="right" description="the right side"/>
  </BlockGenus>
  <BlockGenus name="logic" op="binary" kind="value" sort="condition" family="binary" drawer="maths" label="{left} {operator} {right}">
    <description>Joins two conditions. The second is tested only when the first does not settle the answer.</description>
    <Socket name="left" sort="condition" description="the first condition"/>
    <Field name="operator" kind="choice">
      <Choice value="&amp;&amp;" label="and"/>
      <Choice value="||" label="or"/>
    </Field>
    <Socket name="right" sort="condition" description="the second condition"/>
  </BlockGenus>
  <BlockGenus name="bitwise" op="binary" kind="value" sort="integer" family="binary" drawer="maths" label="{left} {operator} {right}">
    <description>Works on the bits of whole numbers: and, or, exclusive or, and shifts.</description>
    <Socket name="left" sort="integer" description="the left side"/>
    <Field name="operator" kind="choice" values="&amp; | ^ &lt;&lt; &gt;&gt;"/>
    <Socket name="right" sort="integer" description="the right side"/>
  </BlockGenus>
  <BlockGenus name="unary" op="unary" kind="value" sort="number" drawer="maths" label="{operator} {value}">
    <description>Changes a number's sign, or with ~ flips all its bits.</description>
    <Field name="operator" kind="choice" values="- ~"/>
    <Socket name="value" sort="number" description="the number"/>
  </BlockGenus>
  <BlockGenus name="not" op="unary" kind="value" sort="condition" drawer="maths" label="not {value}">
    <description>True when the condition is false.</description>
    <Field name="operator" kind="choice" values="!"/>
    <Socket name="value" sort="condition" description="the condition"/>
  </BlockGenus>
  <BlockGenus name="choose" op="choose" kind="value" drawer="maths" label="if {condition} then {left} else {right}">
    <description>One of two values, chosen by a condition. The other is not worked out.</description>
    <Socket name="condition" sort="condition" description="the condition"/>
    <Socket name="left" description="the value when it holds"/>
    <Socket name="right" description="the value when it does not"/>
  </BlockGenus>
  <BlockGenus name="cast" op="cast" kind="value" drawer="maths" label="{value} as {type}">
    <description>Converts a value to another type. Converting to int drops the fraction.</description>
    <Field name="type" kind="type" initial="float"/>
    <Socket name="value" description="the value"/>
  </BlockGenus>
  <BlockGenus name="print" op="print" kind="command" drawer="host" label="print {values}">
    <description>Prints text and numbers on one line, with nothing between them. It works in kernels too.</description>
    <List name="values" style="spaces" description="what to print"/>
  </BlockGenus>
</BlockLangDef>
