helper_dir = get_option('libexecdir') / 'cublocks'

command_lib = static_library('cb-command', 'cb-command.c', 'cb-input.c', dependencies: runtime_dep)

cublocks = executable('cublocks',
  'cb-command-check.c',
  'cb-command-devices.c',
  'cb-command-export.c',
  'cb-command-import.c',
  'cb-command-render.c',
  'cb-command-run.c',
  'cb-engine-choice.c',
  'cb-interrupt.c',
  'cb-main.c',
  'cb-summary.c',
  'cb-terminal.c',
  link_with: command_lib, dependencies: runtime_dep, install: true)

if get_option('window')
  subdir('window')
endif
