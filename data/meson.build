# The built-in language travels inside the programs, so they run from anywhere.
spec_resources = gnome.compile_resources('cb-spec-resources', 'spec.gresource.xml',
  c_name: 'cb_spec', extra_args: '--manual-register')
install_data('blocks/language.rng', install_dir: get_option('datadir') / 'cublocks')

i18n = import('i18n')
subdir('translations')
subdir('desktop')
subdir('lessons')
