# scripts/update-translations, not meson's own targets, keeps these catalogues up to date.
translations_dir = meson.current_source_dir()
catalogues = i18n.gettext('cublocks')[0]
