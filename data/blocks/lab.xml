<?xml version="1.0" encoding="UTF-8"?>
<!-- How a lab's program gets its inputs and gives its results. The expansions serve a plain run;
     the grader puts its own data and its own comparison in their place. -->
<BlockLangDef>
  <BlockGenus name="lab-input" kind="command" side="host" generic="target" family="fill" drawer="host" label="fill {target} with test data from {from} to {to}">
    <description>An input of a lab. Check fills this host array with each test's own data; Run fills it at random.</description>
    <Socket name="target" sort="host-array" written="yes" description="the array"/>
    <Socket name="from" sort="number" description="the lowest value"/>
    <Socket name="to" sort="number" description="the highest value"/>
    <Expansion if-integer="target">cb_lab_input_whole_$T(#target, $target, @length($target), $from, $to);</Expansion>
    <Expansion>cb_lab_input_$T(#target, $target, @length($target), $from, $to);</Expansion>
  </BlockGenus>
  <Function name="cb_seed_from_name"><![CDATA[
    unsigned int cb_seed_from_name(const char *name) {
      unsigned int seed = 0;
      for (int i = 0; name[i] != 0; i++) { seed = seed * 31 + name[i]; }
      return seed;
    }
  ]]></Function>
  <Function name="cb_lab_input_$T"><![CDATA[
    void cb_lab_input_$T(const char *name, $T *array, size_t count, double low, double high) {
      cb_fill_random_$T(array, count, low, high, cb_seed_from_name(name));
    }
  ]]></Function>
  <Function name="cb_lab_input_whole_$T"><![CDATA[
    void cb_lab_input_whole_$T(const char *name, $T *array, size_t count, long long low, long long high) {
      cb_fill_random_whole_$T(array, count, low, high, cb_seed_from_name(name));
    }
  ]]></Function>

  <BlockGenus name="lab-result" kind="command" side="host" generic="value" drawer="host" label="hand in {value} [within {absolute} + {relative} × its size]">
    <description>A result of a lab. Check compares this host array with what each test expects; Run prints its first elements. Whole numbers must be equal, and floats may differ by the tolerance.</description>
    <Socket name="value" sort="host-array" description="the array"/>
    <Socket name="absolute" sort="number" optional="yes" default="1e-5" description="the absolute tolerance"/>
    <Socket name="relative" sort="number" optional="yes" default="1e-5" description="the relative tolerance"/>
    <Expansion>cb_lab_result_$T(#value, $value, @length($value));</Expansion>
  </BlockGenus>
  <Function name="cb_lab_result_$T"><![CDATA[
    void cb_lab_result_$T(const char *name, const $T *array, size_t count) {
      printf("%s:", name);
      for (size_t i = 0; i < count && i < 16; i++) { printf(" %g", (double)array[i]); }
      printf("%s\n", count > 16 ? " ..." : "");
    }
  ]]></Function>

  <BlockDrawer name="host">
    <Entry more="yes">@lab-input(?, 0, 1);</Entry>
    <Entry more="yes">@lab-result(?);</Entry>
  </BlockDrawer>
</BlockLangDef>
