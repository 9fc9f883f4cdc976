<?xml version="1.0" encoding="UTF-8"?>
<!-- Host helpers. They are made of blocks, so every engine gives the same numbers. -->
<BlockLangDef>
  <BlockGenus name="fill" kind="command" side="host" generic="target" family="fill" drawer="host" label="fill {target} with {value}">
    <description>Sets every element of a host array to one value.</description>
    <Socket name="target" sort="host-array" written="yes" description="the array"/>
    <Socket name="value" sort="number" description="the value"/>
    <Expansion>cb_fill_$T($target, @length($target), $value);</Expansion>
  </BlockGenus>
  <Function name="cb_fill_$T"><![CDATA[
    void cb_fill_$T($T *array, size_t count, $T value) {
      for (size_t i = 0; i < count; i++) { array[i] = value; }
    }
  ]]></Function>

  <BlockGenus name="fill-sequence" kind="command" side="host" generic="target" family="fill" drawer="host" label="fill {target} counting from {from} by {by}">
    <description>Fills a host array with evenly spaced numbers, such as 0, 1, 2 and so on.</description>
    <Socket name="target" sort="host-array" written="yes" description="the array"/>
    <Socket name="from" sort="number" description="the first value"/>
    <Socket name="by" sort="number" description="the step"/>
    <Expansion>cb_fill_sequence_$T($target, @length($target), $from, $by);</Expansion>
  </BlockGenus>
  <Function name="cb_fill_sequence_$T"><![CDATA[
    void cb_fill_sequence_$T($T *array, size_t count, $T first, $T step) {
      for (size_t i = 0; i < count; i++) { array[i] = first + i * step; }
    }
  ]]></Function>

  <BlockGenus name="fill-random" kind="command" side="host" generic="target" family="fill" drawer="host" label="fill {target} at random from {from} to {to} seed {seed}">
    <description>Fills a host array with random numbers in a range; whole numbers include both ends. One seed gives the same numbers on every run and every engine.</description>
    <Socket name="target" sort="host-array" written="yes" description="the array"/>
    <Socket name="from" sort="number" description="the lowest value"/>
    <Socket name="to" sort="number" description="the highest value"/>
    <Socket name="seed" sort="integer" description="the seed"/>
    <Expansion if-integer="target">cb_fill_random_whole_$T($target, @length($target), $from, $to, $seed);</Expansion>
    <Expansion>cb_fill_random_$T($target, @length($target), $from, $to, $seed);</Expansion>
  </BlockGenus>
  <Function name="cb_random"><![CDATA[
    unsigned long long cb_random(unsigned long long seed, size_t i) {
      // The i-th number of the SplitMix64 sequence.
      unsigned long long bits = seed + (i + 1) * 0x9e3779b97f4a7c15ull;
      bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9ull;
      bits = (bits ^ bits >> 27) * 0x94d049bb133111ebull;
      return bits ^ bits >> 31;
    }
  ]]></Function>
  <Function name="cb_fill_random_$T"><![CDATA[
    void cb_fill_random_$T($T *array, size_t count, double low, double high, unsigned int seed) {
      for (size_t i = 0; i < count; i++) {
        double offset = (high - low) * (cb_random(seed, i) >> 40);
        array[i] = low + offset / 16777216.0;
      }
    }
  ]]></Function>
  <Function name="cb_fill_random_whole_$T"><![CDATA[
    void cb_fill_random_whole_$T($T *array, size_t count, long long low, long long high, unsigned int seed) {
      unsigned long long choices = (unsigned long long)max(low, high) - min(low, high) + 1;
      for (size_t i = 0; i < count; i++) {
        unsigned long long bits = cb_random(seed, i);
        array[i] = min(low, high) + (choices == 0 ? bits : bits % choices);
      }
    }
  ]]></Function>

  <BlockGenus name="compare" kind="command" side="host" generic="actual" drawer="host" label="check that {actual} equals {expected} [within {absolute} + {relative} × its size]">
    <description>Compares two host arrays, and ends the program with a failure if they differ. Whole numbers must be equal. Floats may differ by the absolute tolerance plus the relative one times the expected value's size; both are 0.00001 unless you give them. A NaN always fails.</description>
    <Socket name="actual" sort="host-array" description="the array to check"/>
    <Socket name="expected" sort="host-array" description="the expected array"/>
    <Socket name="absolute" sort="number" optional="yes" default="1e-5" description="the absolute tolerance"/>
    <Socket name="relative" sort="number" optional="yes" default="1e-5" description="the relative tolerance"/>
    <Expansion if-integer="actual" if-rank="2">cb_compare_whole_$T(#actual, $actual, @length($actual), $expected, @length($expected), @length($actual, 1));</Expansion>
    <Expansion if-integer="actual">cb_compare_whole_$T(#actual, $actual, @length($actual), $expected, @length($expected), 0);</Expansion>
    <Expansion if-rank="2">cb_compare_$T(#actual, $actual, @length($actual), $expected, @length($expected), @length($actual, 1), $absolute, $relative);</Expansion>
    <Expansion>cb_compare_$T(#actual, $actual, @length($actual), $expected, @length($expected), 0, $absolute, $relative);</Expansion>
  </BlockGenus>
  <Function name="cb_compare_sizes"><![CDATA[
    void cb_compare_sizes(const char *name, size_t count, size_t expected_count) {
      if (count != expected_count) {
        printf("%s is WRONG: it has %zu elements, but %zu are expected\n", name, count, expected_count);
        exit(1);
      }
    }
  ]]></Function>
  <Function name="cb_print_element"><![CDATA[
    void cb_print_element(const char *name, size_t i, size_t columns) {
      if (columns > 0) { printf("%s[%zu][%zu]", name, i / columns, i % columns); }
      else { printf("%s[%zu]", name, i); }
    }
  ]]></Function>
  <Function name="cb_compare_$T"><![CDATA[
    void cb_compare_$T(const char *name, const $T *actual, size_t count, const $T *expected, size_t expected_count,
                       size_t columns, double absolute, double relative) {
      cb_compare_sizes(name, count, expected_count);
      size_t wrong = 0;
      for (size_t i = 0; i < count; i++) {
        double difference = fabs((double)actual[i] - expected[i]);
        bool is_close = isfinite(difference) && difference <= absolute + relative * fabs(expected[i]);
        if (!is_close && actual[i] != expected[i] && wrong++ == 0) {
          cb_print_element(name, i, columns);
          printf(" is %.9g, but should be %.9g\n", actual[i], expected[i]);
        }
      }
      if (wrong > 0) {
        printf("%s is WRONG in %zu of %zu elements\n", name, wrong, count);
        cb_show_difference(name, actual, expected, cb_type_$T, count, columns, absolute, relative);
        exit(1);
      }
      printf("%s is right: all %zu elements are within %g + %g x the expected size\n", name, count, absolute, relative);
    }
  ]]></Function>
  <Function name="cb_compare_whole_$T"><![CDATA[
    void cb_compare_whole_$T(const char *name, const $T *actual, size_t count, const $T *expected, size_t expected_count,
                             size_t columns) {
      cb_compare_sizes(name, count, expected_count);
      size_t wrong = 0;
      for (size_t i = 0; i < count; i++) {
        if (actual[i] != expected[i] && wrong++ == 0) {
          cb_print_element(name, i, columns);
          @print(" is ", actual[i], ", but should be ", expected[i]);
        }
      }
      if (wrong > 0) {
        printf("%s is WRONG in %zu of %zu elements\n", name, wrong, count);
        cb_show_difference(name, actual, expected, cb_type_$T, count, columns, 0, 0);
        exit(1);
      }
      printf("%s is right: all %zu elements are equal\n", name, count);
    }
  ]]></Function>

  <BlockGenus name="time" kind="command" side="host" drawer="host" label="time {text} {body}">
    <description>Prints how long the blocks inside took, including the device's work that they started.</description>
    <Field name="text" kind="text" initial="this part"/>
    <Stack name="body" open="yes"/>
    <Expansion><![CDATA[
      double $started = cb_milliseconds();
      $body
      printf("%s: %.3f ms\n", $text, cb_milliseconds() - $started);
    ]]></Expansion>
  </BlockGenus>
</BlockLangDef>
