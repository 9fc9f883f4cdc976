<?xml version="1.0" encoding="UTF-8"?>
<!-- Files, and the Data panel. -->
<BlockLangDef>
  <BlockDrawer name="host">
    <Entry>@show(?, "result");</Entry>
    <Entry>host float image[@file-size(cb_size_rows, "picture.png")][@file-size(cb_size_columns, "picture.png")];</Entry>
    <Entry>@load(?, "picture.png");</Entry>
    <Entry>@save(?, "result.png");</Entry>
    <Entry more="yes">@file-size(cb_size_values, "numbers.csv")</Entry>
  </BlockDrawer>

  <BlockGenus name="file-size" kind="value" sort="integer" result="int" side="host" drawer="host" label="{which} in file {file}">
    <description>The size of an image or a table of numbers, so that you can make an array that fits it.</description>
    <Field name="which" kind="choice">
      <Choice value="cb_size_values" label="values"/>
      <Choice value="cb_size_rows" label="rows"/>
      <Choice value="cb_size_columns" label="columns"/>
      <Choice value="cb_size_channels" label="channels"/>
    </Field>
    <Socket name="file" sort="text" description="the file's name"/>
    <Expansion folds="yes">cb_file_size($file, $which)</Expansion>
  </BlockGenus>

  <BlockGenus name="load" kind="command" side="host" generic="target" drawer="host" label="load {target} from file {file}">
    <description>Fills a host array from a file beside the program: a PNG, JPEG, PPM or PGM image, or a CSV, .raw or .dat table. An array of rows and columns gets an image in grey, and one with a third size of 3 in colour. Floats get 0 to 1, and whole numbers 0 to 255.</description>
    <Socket name="target" sort="host-array" written="yes" description="the array"/>
    <Socket name="file" sort="text" description="the file's name"/>
    <Expansion if-rank="3">cb_load($file, $target, cb_type_$T, @length($target, 0), @length($target, 1), @length($target, 2));</Expansion>
    <Expansion if-rank="2">cb_load($file, $target, cb_type_$T, @length($target, 0), @length($target, 1), 0);</Expansion>
    <Expansion>cb_load($file, $target, cb_type_$T, @length($target), 0, 0);</Expansion>
  </BlockGenus>

  <BlockGenus name="save" kind="command" side="host" generic="value" drawer="host" label="save {value} as file {file}">
    <description>Writes a host array into the program's results folder. The name's ending picks the format: .png, .jpg, .ppm, .pgm, .csv, .raw or .dat.</description>
    <Socket name="value" sort="host-array" description="the array"/>
    <Socket name="file" sort="text" description="the file's name"/>
    <Expansion if-rank="3">cb_save($file, $value, cb_type_$T, @length($value, 0), @length($value, 1), @length($value, 2));</Expansion>
    <Expansion if-rank="2">cb_save($file, $value, cb_type_$T, @length($value, 0), @length($value, 1), 0);</Expansion>
    <Expansion>cb_save($file, $value, cb_type_$T, @length($value), 0, 0);</Expansion>
  </BlockGenus>

  <BlockGenus name="show" kind="command" side="host" generic="value" drawer="host" label="show {value} as {title}">
    <description>Puts a host array in the Data panel, as a table, heat map, plot or picture. A later show with the same title replaces it. An exported program leaves it out.</description>
    <Socket name="value" sort="host-array" description="the array"/>
    <Socket name="title" sort="text" description="the title"/>
    <Expansion if-rank="3">cb_show($title, $value, cb_type_$T, @length($value, 0), @length($value, 1), @length($value, 2));</Expansion>
    <Expansion if-rank="2">cb_show($title, $value, cb_type_$T, @length($value, 0), @length($value, 1), 0);</Expansion>
    <Expansion>cb_show($title, $value, cb_type_$T, @length($value), 0, 0);</Expansion>
  </BlockGenus>
</BlockLangDef>
