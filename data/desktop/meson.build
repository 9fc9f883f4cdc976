application_id = 'org.cublocks.cuBlocks'

if get_option('window')
  datadir = get_option('datadir')
  desktop_entry = files(application_id + '.desktop')
  metainfo = files(application_id + '.metainfo.xml')
  install_data(desktop_entry, install_dir: datadir / 'applications')
  install_data(metainfo, install_dir: datadir / 'metainfo')
  install_data(application_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
  install_data(application_id + '.mime.xml', rename: application_id + '.xml',
    install_dir: datadir / 'mime/packages')
endif
