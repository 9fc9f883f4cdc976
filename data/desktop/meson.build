application_id = 'org.cublocks.cuBlocks'

if get_option('window')
  datadir = get_option('datadir')
  translated = {'po_dir': translations_dir, 'install': true}
  desktop_entry = i18n.merge_file(input: application_id + '.desktop', type: 'desktop',
    output: application_id + '.desktop', install_dir: datadir / 'applications', kwargs: translated)
  metainfo = i18n.merge_file(input: application_id + '.metainfo.xml',
    output: application_id + '.metainfo.xml', install_dir: datadir / 'metainfo', kwargs: translated)
  i18n.merge_file(input: application_id + '.mime.xml',
    output: application_id + '.xml', install_dir: datadir / 'mime/packages', kwargs: translated)
  install_data(application_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
endif
