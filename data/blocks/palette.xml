<?xml version="1.0" encoding="UTF-8"?>
<!-- What the palette offers. Each entry is a formula. -->
<BlockLangDef>
  <BlockDrawer name="kernels">
    <Entry>kernel my_kernel(float a[], int n) {}</Entry>
    <Entry>@cover(my_kernel, [?], [?], [256]);</Entry>
    <Entry>@cover(my_kernel, [?], [?, ?], [16, 16]);</Entry>
    <Entry>my_kernel&lt;&lt;&lt;1, 32&gt;&gt;&gt;(?);</Entry>
    <Entry>@sync-device;</Entry>
    <Entry more="yes">cudaStream_t stream;</Entry>
    <Entry more="yes">cudaStreamCreate(&amp;stream);</Entry>
    <Entry more="yes">cudaStreamSynchronize(?);</Entry>
    <Entry more="yes">cudaStreamDestroy(?);</Entry>
    <Entry more="yes">cudaEvent_t event;</Entry>
    <Entry more="yes">cudaEventCreate(&amp;event);</Entry>
    <Entry more="yes">cudaEventRecord(?);</Entry>
    <Entry more="yes">cudaEventSynchronize(?);</Entry>
    <Entry more="yes">cudaEventElapsedTime(&amp;?, ?, ?);</Entry>
    <Entry more="yes">cudaEventDestroy(?);</Entry>
    <Entry more="yes">cudaDeviceProp device;</Entry>
    <Entry more="yes">cudaGetDeviceProperties(&amp;device, 0);</Entry>
  </BlockDrawer>
  <BlockDrawer name="threads">
    <Entry>int i = @global-index(x);</Entry>
    <Entry>@global-index(x)</Entry>
    <Entry>threadIdx.x</Entry>
    <Entry>blockIdx.x</Entry>
    <Entry>blockDim.x</Entry>
    <Entry>gridDim.x</Entry>
    <Entry>@sync-threads;</Entry>
    <Entry>@atomic(atomicAdd, ?, 1);</Entry>
    <Entry>@grid-stride(i, ?) {}</Entry>
    <Entry more="yes">@grid-threads(x)</Entry>
    <Entry more="yes">@atomic-swap-if(?, ?, ?);</Entry>
    <Entry more="yes">@shuffle(__shfl_down_sync, ?, 16)</Entry>
    <Entry more="yes">@vote(__any_sync, ?)</Entry>
    <Entry more="yes">@ballot(?)</Entry>
    <Entry more="yes">@sync-warp;</Entry>
    <Entry more="yes">__threadfence();</Entry>
    <Entry more="yes">warpSize</Entry>
  </BlockDrawer>
  <BlockDrawer name="memory">
    <Entry>host float a[?];</Entry>
    <Entry>device float d_a[?];</Entry>
    <Entry>host float m[?][?];</Entry>
    <Entry>device float d_m[?][?];</Entry>
    <Entry>@copy(to_device);</Entry>
    <Entry>@copy(to_host);</Entry>
    <Entry>?[?]</Entry>
    <Entry>?[?][?]</Entry>
    <Entry>shared float tile[16][16];</Entry>
    <Entry>constant float mask[3][3];</Entry>
    <Entry>@clear;</Entry>
    <Entry>@free;</Entry>
    <Entry more="yes">@copy(on_device);</Entry>
    <Entry more="yes">float row[4];</Entry>
    <Entry more="yes">dynamic float buffer[];</Entry>
    <Entry more="yes">managed float u[?];</Entry>
    <Entry more="yes">pinned float p[?];</Entry>
    <Entry more="yes">symbol int counter;</Entry>
    <Entry more="yes">@length</Entry>
    <Entry more="yes">&amp;?</Entry>
    <Entry more="yes">*?</Entry>
    <Entry more="yes">sizeof(float)</Entry>
    <Entry more="yes">sizeof(?)</Entry>
    <Entry more="yes">cudaMemcpyAsync(?, ?, ?, cudaMemcpyHostToDevice, ?);</Entry>
  </BlockDrawer>
  <BlockDrawer name="control">
    <Entry>if (?) {}</Entry>
    <Entry>if (?) {} else {}</Entry>
    <Entry>@count(i, 0, ?) {}</Entry>
    <Entry>while (?) {}</Entry>
    <Entry>for (int s = 1; ?; s *= 2) {}</Entry>
    <Entry>break;</Entry>
    <Entry>continue;</Entry>
    <Entry>return;</Entry>
    <Entry more="yes">do {} while (?);</Entry>
    <Entry more="yes">switch (?) { case 0: break; default: }</Entry>
    <Entry more="yes">@case([0]) {}</Entry>
    <Entry more="yes">{}</Entry>
    <Entry more="yes">goto done;</Entry>
    <Entry more="yes">done:</Entry>
  </BlockDrawer>
  <BlockDrawer name="maths">
    <Entry>0</Entry>
    <Entry>1.0f</Entry>
    <Entry>? + ?</Entry>
    <Entry>? - ?</Entry>
    <Entry>? * ?</Entry>
    <Entry>? / ?</Entry>
    <Entry>? % ?</Entry>
    <Entry>? &lt; ?</Entry>
    <Entry>? == ?</Entry>
    <Entry>? &amp;&amp; ?</Entry>
    <Entry>? || ?</Entry>
    <Entry>!?</Entry>
    <Entry>sqrt(?)</Entry>
    <Entry>min(?, ?)</Entry>
    <Entry>(float)?</Entry>
    <Entry more="yes">-?</Entry>
    <Entry more="yes">? ? ? : ?</Entry>
    <Entry more="yes">? &amp; ?</Entry>
    <Entry more="yes">? &lt;&lt; ?</Entry>
    <Entry more="yes">true</Entry>
  </BlockDrawer>
  <BlockDrawer name="variables">
    <Entry>@globals { setting int n = 1024; }</Entry>
    <Entry>setting int n = 1024;</Entry>
    <Entry>int x = 0;</Entry>
    <Entry>float sum = 0.0f;</Entry>
    <Entry>? = ?;</Entry>
    <Entry>? += ?;</Entry>
    <Entry>?++;</Entry>
    <Entry more="yes">@swap;</Entry>
    <Entry more="yes">?.x</Entry>
    <Entry more="yes">make_float4(?, ?, ?, ?)</Entry>
    <Entry more="yes">@initializer(?, ?)</Entry>
    <Entry more="yes">struct Point { float x; float y; };</Entry>
    <Entry more="yes">enum Choice { FIRST, SECOND };</Entry>
    <Entry more="yes">@enumerator(THIRD);</Entry>
  </BlockDrawer>
  <BlockDrawer name="functions">
    <Entry>main {}</Entry>
    <Entry>device float helper(float x) { return ?; }</Entry>
    <Entry>void my_function() {}</Entry>
    <Entry>my_function();</Entry>
    <Entry>@parameter(int, n);</Entry>
    <Entry>@parameter(float, a, [?]);</Entry>
    <Entry>@parameter(float, m, [?, ?]);</Entry>
    <Entry more="yes">@evaluate;</Entry>
    <Entry more="yes">assert(?);</Entry>
    <Entry more="yes">exit(1);</Entry>
  </BlockDrawer>
  <BlockDrawer name="host">
    <Entry>@print("x = ", ?);</Entry>
    <Entry>@fill(?, 0);</Entry>
    <Entry>@fill-sequence(?, 0, 1);</Entry>
    <Entry>@fill-random(?, 0, 1, 1);</Entry>
    <Entry>@compare(?, ?, 1e-5, 1e-5);</Entry>
    <Entry>@time("this part") {}</Entry>
    <Entry>// comment</Entry>
    <Entry>"text"</Entry>
    <Entry more="yes">printf("%d\n", ?);</Entry>
  </BlockDrawer>
</BlockLangDef>
