ui_sources += files(
  'cb-lesson-list.c',
  'cb-lesson-open.c',
  'cb-lesson-pane.c',
  'cb-lesson-text.c',
  'maker/cb-form.c',
  'maker/cb-lab-maker.c',
  'maker/cb-mark-group.c',
  'maker/cb-test-row.c',
)
ui_sources += gnome.compile_resources('cb-lesson-resources', 'lesson.gresource.xml',
  c_name: 'cb_lesson')
