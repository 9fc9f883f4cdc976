# Beside the program, where cb_preferences() looks.
compiled_schema = custom_target('gschemas.compiled', output: 'gschemas.compiled',
  command: [find_program('glib-compile-schemas'), '--strict', '--targetdir', '@OUTDIR@',
            meson.project_source_root() / 'ui/window/session'],
  depend_files: preferences_schema, install: true, install_dir: helper_dir)

window_program = executable('cublocks-window', 'cb-window-main.c', dependencies: ui_dep,
  link_depends: compiled_schema, install: true, install_dir: helper_dir)
